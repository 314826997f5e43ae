#pragma once

#include <QString>

#include <cstdint>
#include <exception>
#include <stop_token>

namespace warpbench {

enum class ErrorCode : std::uint8_t {
    Failed,      ///< The machine let the job down: a full disk, an error of the driver.
    BadInput,    ///< A file is missing, damaged or of the wrong kind.
    Usage,       ///< The request itself makes no sense.
    NoGpu,       ///< The job needs a GPU and none is usable.
    GpuMemory,   ///< The GPU works, but the job does not fit on it.
    Uninstalled, ///< The machine that was to do the job lacks this version of Warpbench.
    GpuFault,    ///< The GPU did what faulty hardware does: a wrong result, a crash or a hang.
};

/// A failure in words that a user can act on. Both texts are plain, never markup.
class Error : public std::exception {
public:
    Error(ErrorCode code, const QString& message, QString advice = {});

    /// Describes the exception being handled, whatever its type.
    static Error fromCurrentException();

    ErrorCode code() const { return m_code; }
    QString message() const { return QString::fromUtf8(m_message); }
    const QString& advice() const { return m_advice; }
    QString messageAndAdvice() const { return (message() + '\n' + m_advice).trimmed(); }

    /// Whether the driver or the GPU is behind it, so that the doctor may know more.
    bool isAboutCuda() const { return m_code == ErrorCode::NoGpu || m_message.contains("CUDA_ERROR"); }

    const char* what() const noexcept override { return m_message.constData(); }

private:
    ErrorCode m_code;
    QByteArray m_message;
    QString m_advice;
};

template <ErrorCode Code>
struct ErrorWith : Error {
    explicit ErrorWith(const QString& message, QString advice = {}) : Error(Code, message, std::move(advice))
    {
    }
};

using InputError = ErrorWith<ErrorCode::BadInput>;
using UsageError = ErrorWith<ErrorCode::Usage>;
using JobError = ErrorWith<ErrorCode::Failed>;
using GpuFault = ErrorWith<ErrorCode::GpuFault>;

/// Unwinds a job that was asked to stop. It is an outcome of its own, not an Error.
struct Cancelled : std::exception {};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace warpbench
