// A DLL that a program loads after the driver's, and that imports a function which the fake driver lacks.

#include <cuda.h>

extern "C" __declspec(dllexport) int freeMemory()
{
    return cuMemFree(1);
}
