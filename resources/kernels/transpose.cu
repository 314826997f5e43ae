// Transposes a square matrix through shared memory, so that both reads
// and writes are coalesced. With PAD at 0, a column of the tile lies in
// one bank, and its 32 reads take turns. Tune it to see what that
// costs.

// lab: n = 8192
// lab: in = random(n * n); out = zeros(n * n)
// lab: kernel tiled; block 32, ROWS; grid n // 32, n // 32
// lab: reference naive; reference block 32, 8; reference threads n, n
// lab: tune PAD = [1, 0]; tune ROWS = [8, 2, 4, 16, 32]
// lab: bytes 2 * 4 * n * n

__global__ void naive(float* out, const float* in, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

__global__ void tiled(float* out, const float* in, int n)
{
    __shared__ float tile[32][32 + PAD];
    int x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
#pragma unroll
    for (int row = 0; row < 32; row += ROWS)
        tile[row + y][x] = in[(top + row + y) * n + left + x];
    __syncthreads();
#pragma unroll
    for (int row = 0; row < 32; row += ROWS)
        out[(left + row + y) * n + top + x] = tile[x][row + y];
}
