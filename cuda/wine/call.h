#pragma once

// What every generated thunk is made of.

#include "cuda/tracer/argument_text.h"
#include "cuda/wine/library.h"
#include "cuda/wine/wine_api.h"

#include <atomic>
#include <bit>

namespace warpbench::wine {

/// What is learnt of a function at its first call.
struct Function {
    explicit constexpr Function(const char* ownName) : name(ownName) {}

    const char* name;
    std::atomic<void*> linuxAddress = nullptr;
    std::atomic<std::uint32_t> traceId = 0;
    std::atomic<bool> wasRefused = false;
};

/// An argument as the program gave it. Only a traced call looks at it.
struct Argument {
    /// It is spelled as a `Shown`, if that is given.
    template <typename Shown = void, typename T>
    static Argument of(const char* name, const T& value)
    {
        return {name, static_cast<const void*>(&value),
                spellAs<std::conditional_t<std::is_void_v<Shown>, T, Shown>, T>};
    }

    template <typename Shown, typename T>
    static void spellAs(tracer::ArgumentText& text, const Argument& argument)
    {
        text.argument(argument.name, std::bit_cast<Shown>(*static_cast<const T*>(argument.value)));
    }

    const char* name;
    const void* value;
    void (*spell)(tracer::ArgumentText&, const Argument&);
};

/// One call from Windows to Linux. Untraced, it costs two tests and a load.
class Call {
public:
    Call(Function& function, std::span<const Argument> arguments)
        : m_function(function), m_arguments(arguments)
    {
        if (recorder) [[unlikely]]
            recordStart();
    }

    /// Null, and the user is told, if the Linux library lacks the function.
    template <typename Signature>
    Signature* target() const
    {
        void* known = m_function.linuxAddress.load(std::memory_order_acquire);
        return reinterpret_cast<Signature*>(known ? known : resolve());
    }

    void refuse(std::string_view reason) const;

    void end(std::uint32_t status) const
    {
        if (recorder) [[unlikely]]
            recordEnd(status, {});
    }

    /// For a function that returns something other than a status.
    template <typename T>
    void endWith(const T& value) const
    {
        using Shown = std::conditional_t<std::is_same_v<T, void**>, void*, T>; // A handle.
        if (recorder) [[unlikely]]
            recordEnd(0, std::array{Argument::of<Shown>("returned", value)});
    }

private:
    void* resolve() const;
    void recordStart() const;
    void recordEnd(std::uint32_t status, std::span<const Argument> returned) const;

    Function& m_function;
    std::span<const Argument> m_arguments;
};

} // namespace warpbench::wine
