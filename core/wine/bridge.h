#pragma once

// The bridge as this installation of Warpbench has it.

#include <QStringList>

namespace warpbench::wine {

/// Whether the bridge stands for a DLL of that name, in a build that has all of it.
bool isBridged(const QString& dllName);

/// The major version in the name of a bridged runtime's DLL, or nothing.
QString runtimeVersionOf(const QString& dllName);

/// Holds each DLL as NAME.dll.so.
QString bridgeFolder();

/// Where this installation has, or would have, one of them.
QString bridgeFile(const QString& dllName);

/// The names of its DLLs. There are none in a build without the bridge.
QStringList bridgeDlls();

/// Throws if there are none.
void requireBridge();

/// By its content, since some Linux programs are called NAME.exe too. Never so on Windows.
bool needsWine(const QString& programPath);

} // namespace warpbench::wine
