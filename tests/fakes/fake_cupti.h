#pragma once

// What fake_program asks of the fake CUPTI, in the driver's place.

#include <cupti.h>

#include <cstddef>

extern "C" {
void fakeCallback(CUpti_CallbackDomain domain, CUpti_CallbackId id, const CUpti_CallbackData* data);
void fakeActivity(const void* record, std::size_t sizeBytes);
}
