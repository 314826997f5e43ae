// Sums an array. A thread adds up ITEMS elements, a warp joins its
// threads' sums with shuffles, and one atomic for each warp adds that
// to the total. With few ITEMS, the atomics on one address are the
// limit. Tune it to see how many it takes.

// lab: n = 1 << 26
// lab: values = random(n, 0, 16); total = zeros(1)
// lab: kernel sum<int, ITEMS>; block BLOCK; threads ceil_div(n, ITEMS)
// lab: reference oneByOne; reference block 256; reference threads n
// lab: tune ITEMS = [32, 1, 2, 4, 8, 16, 64]
// lab: tune BLOCK = [256, 128, 512]
// lab: bytes 4 * n; operations n, "int32"

__global__ void oneByOne(int* total, const int* values, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(total, values[i]);
}

template <typename T, int Items>
__global__ void sum(T* total, const T* values, int n)
{
    T own = 0;
#pragma unroll
    for (int item = 0; item < Items; ++item) {
        int i = (blockIdx.x * Items + item) * blockDim.x + threadIdx.x;
        own += i < n ? values[i] : 0;
    }
    for (int distance = 16; distance > 0; distance /= 2)
        own += __shfl_down_sync(0xffffffff, own, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(total, own);
}
