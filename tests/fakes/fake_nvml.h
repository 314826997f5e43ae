#pragma once

// What the files of the fake NVML share.

#include "tests/fakes/fake_gpus.h"

#define NVML_LIB_EXPORT
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>

struct nvmlDevice_st : warpbench::fake::FakeGpu {}; // NOLINT(readability-identifier-naming): nvml.h names it.

namespace warpbench::fake {

template <typename T>
nvmlReturn_t answer(T* place, std::type_identity_t<T> value)
{
    *place = value;
    return NVML_SUCCESS;
}

/// For a number that the GPU may not have.
template <typename T>
nvmlReturn_t answerFact(T* place, const QJsonValue& fact, double factor = 1)
{
    return fact.isDouble() ? answer(place, static_cast<T>(qRound64(fact.toDouble() * factor)))
                           : NVML_ERROR_NOT_SUPPORTED;
}

inline nvmlReturn_t answerText(char* place, unsigned size, const QString& text)
{
    qstrncpy(place, qPrintable(text), size);
    return NVML_SUCCESS;
}

} // namespace warpbench::fake
