// C = A * B for square row-major matrices whose side is a multiple of
// 256. A block of (TILE_N / WORK_N) by (TILE_M / WORK_M) threads owns a
// TILE_M by TILE_N tile of C, and a thread WORK_M by WORK_N of it. The
// more a thread owns, the more often it uses what it has loaded, and
// the more registers it takes. Tune it to find the balance.

// lab: n = 2048
// lab: a = random(n * n); b = random(n * n); c = zeros(n * n)
// lab: block TILE_N // WORK_N, TILE_M // WORK_M
// lab: grid n // TILE_N, n // TILE_M
// lab: reference naive
// lab: reference block 32, 8
// lab: reference threads n, n
// lab: tolerance 0.05
// lab: tune TILE_M = [64, 32, 128]
// lab: tune TILE_N = [64, 32, 128]
// lab: tune TILE_K = [16, 8, 32]
// lab: tune WORK_M = [4, 2, 8]
// lab: tune WORK_N = [4, 2, 8]
// lab: tune PAD = [4, 0]
// lab: where 64 <= (TILE_N // WORK_N) * (TILE_M // WORK_M) <= 1024
// lab: bytes 3 * 4 * n * n; operations 2 * n ** 3

__global__ void naive(float* c, const float* a, const float* b, int n)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; ++k)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

extern "C" __global__ void __launch_bounds__(TILE_M / WORK_M * (TILE_N / WORK_N))
sgemm(float* __restrict__ c, const float* __restrict__ a, const float* __restrict__ b, int n)
{
    constexpr int threadsX = TILE_N / WORK_N, threadsY = TILE_M / WORK_M;
    __shared__ float tileA[TILE_K][TILE_M + PAD], tileB[TILE_K][TILE_N];
    const int thread = threadIdx.y * threadsX + threadIdx.x;
    const int row = blockIdx.y * TILE_M, column = blockIdx.x * TILE_N;
    float sums[WORK_M][WORK_N] = {};

    for (int start = 0; start < n; start += TILE_K) {
        for (int i = thread; i < TILE_M * TILE_K; i += threadsX * threadsY)
            tileA[i % TILE_K][i / TILE_K] = a[(row + i / TILE_K) * n + start + i % TILE_K];
        for (int i = thread; i < TILE_K * TILE_N; i += threadsX * threadsY)
            tileB[i / TILE_N][i % TILE_N] = b[(start + i / TILE_N) * n + column + i % TILE_N];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE_K; ++k)
#pragma unroll
            for (int y = 0; y < WORK_M; ++y)
#pragma unroll
                for (int x = 0; x < WORK_N; ++x)
                    sums[y][x] += tileA[k][threadIdx.y * WORK_M + y] * tileB[k][threadIdx.x + x * threadsX];
        __syncthreads();
    }
    for (int y = 0; y < WORK_M; ++y)
        for (int x = 0; x < WORK_N; ++x)
            c[(row + threadIdx.y * WORK_M + y) * n + column + threadIdx.x + x * threadsX] = sums[y][x];
}
