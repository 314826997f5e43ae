#include "core/base/error.h"

#include <new>
#include <system_error>

namespace warpbench {

Error::Error(ErrorCode code, const QString& message, QString advice)
    : m_code(code), m_message(message.toUtf8()), m_advice(std::move(advice))
{
}

Error Error::fromCurrentException()
{
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {ErrorCode::Failed, "The computer ran out of memory.",
                "Close other programs, raise the job's memory limit, or use smaller inputs."};
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::resource_unavailable_try_again)
            return {ErrorCode::Failed, QString::fromLocal8Bit(error.what())};
        return {ErrorCode::Failed, "The system would not start another thread.",
                "Raise the limit on processes (ulimit -u, pids.max) or on memory (ulimit -v)."};
    } catch (const std::exception& exception) {
        return {ErrorCode::Failed, QString::fromLocal8Bit(exception.what())};
    }
}

} // namespace warpbench
