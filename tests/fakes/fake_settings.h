#pragma once

// The fakes take their settings from the environment. Each one's source lists its own.

#include <QStringList>

namespace warpbench::fake {

inline int number(const char* name, int fallback)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : fallback;
}

inline QStringList list(const char* name, const QString& fallback = {})
{
    return qEnvironmentVariable(name, fallback).split(',', Qt::SkipEmptyParts);
}

} // namespace warpbench::fake
