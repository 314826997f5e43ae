#include "core/base/error.h"

#include <new>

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
                "Close other programs, or use smaller inputs."};
    } catch (const std::exception& exception) {
        return {ErrorCode::Failed, QString::fromLocal8Bit(exception.what())};
    }
}

} // namespace warpbench
