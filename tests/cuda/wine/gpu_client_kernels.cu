// Their parameters have the same layout on both systems, so Linux's nvcc can compile them.

extern "C" {

__constant__ float offset;

/// A thread for each value.
__global__ void scale(float* values, int count, double factor)
{
    const auto index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (index < count)
        values[index] = static_cast<float>(values[index] * factor) + offset;
}
}
