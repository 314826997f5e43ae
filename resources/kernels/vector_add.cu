// Adds two vectors. Each element is read once and written once, so
// memory is the limit. Try a smaller n, and see the hot time fall below
// the cold one once all fits in the L2 cache. Then take out the check
// of i, and see what the lab says.

// lab: n = 50_000_001
// lab: a = arange(n, 0, 1); b = arange(n, 1, 2); c = zeros(n)
// lab: expect c = arange(n, 1, 3)
// lab: tune BLOCK = [256, 64, 128, 512, 1024]
// lab: block BLOCK; threads n
// lab: bytes 3 * 4 * n; operations n, "int32"

__global__ void add(int* c, const int* a, const int* b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}
