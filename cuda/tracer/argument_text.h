#pragma once

#include <vector_types.h>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace warpbench::tracer {

struct Enumerator {
    std::int64_t value;
    const char* name;
};

/// Spells a call's arguments, as in `*devPtr=0x7f52, size=4096`. The compiler picks each one's form from its
/// type. The generated decoders add a `describe(ArgumentText&, value)` for each of CUDA's structs and enums.
class ArgumentText {
public:
    /// What a pointer to something that is not const leads to is shown only once the call has filled it in.
    explicit ArgumentText(bool showsOutputs) : m_showsOutputs(showsOutputs) {} // NOLINT(*-member-init)

    std::string_view text() const { return {m_buffer.data(), m_size}; }
    bool hasOutputs() const { return m_hasOutputs; }

    template <typename T>
    void argument(std::string_view name, const T& value)
    {
        if constexpr (std::is_pointer_v<T>) {
            if (follow(name, value))
                return;
        }
        member(name, value);
    }

    /// Follows no pointer.
    template <typename T>
    void member(std::string_view name, const T& value)
    {
        addName("", name);
        addValue(value);
    }

    void addEnumerator(std::int64_t value, std::span<const Enumerator> enumerators);

private:
    /// Handles point to types that are never defined.
    template <typename T>
    bool follow(std::string_view name, T* pointer)
    {
        if constexpr (std::is_object_v<T> && requires { sizeof(T); }) {
            m_hasOutputs = m_hasOutputs || !std::is_const_v<T>;
            if (!pointer || !(std::is_const_v<T> || m_showsOutputs))
                return false;
            if constexpr (std::is_same_v<const T, const char>) {
                return followString(name, pointer);
            } else {
                std::remove_const_t<T> target{};
                if (!readSafely(static_cast<void*>(&target), static_cast<const void*>(pointer),
                                sizeof(T))) // NOLINT(bugprone-sizeof-expression)
                    return false;
                addName("*", name);
                addValue(target);
                return true;
            }
        }
        return false;
    }

    template <typename T>
    void addValue(const T& value)
    {
        if constexpr (std::is_pointer_v<T>) {
            addAddress(reinterpret_cast<std::uintptr_t>(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            addReal(value);
        } else if constexpr (std::is_integral_v<T>) {
            addInteger(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value});
        } else if constexpr (std::is_same_v<T, dim3>) {
            addList(std::array{value.x, value.y, value.z});
        } else if constexpr (std::is_same_v<std::remove_extent_t<T>, char>) {
            addString({value, sizeof(value)});
        } else if constexpr (std::is_array_v<T>) {
            addList(value);
        } else if constexpr (std::is_enum_v<T>) {
            describe(*this, value);
        } else if constexpr (requires { describe(*this, value); }) {
            add("{");
            describe(*this, value);
            add("}");
        } else {
            add("{...}"); // Which member of a union is meant cannot be told.
        }
    }

    template <typename List>
    void addList(const List& values)
    {
        for (std::size_t index = 0; index < std::size(values); ++index) {
            add(index == 0 ? "{" : ", ");
            addValue(values[index]);
        }
        add("}");
    }

    /// A program may pass any pointer, and get an error for it. Reading it here must not crash.
    static bool readSafely(void* target, const void* source, std::size_t sizeBytes);

    bool followString(std::string_view name, const char* pointer);
    void addName(std::string_view prefix, std::string_view name);
    void addAddress(std::uintptr_t address);
    void addInteger(std::int64_t value);
    void addInteger(std::uint64_t value);
    void addReal(double value);
    void addString(std::string_view upToNull);
    void add(std::string_view text);

    std::array<char, 4096> m_buffer;
    std::size_t m_size = 0;
    bool m_showsOutputs;
    bool m_hasOutputs = false;
};

/// These two are generated from the toolkit's headers. They add nothing for a function that those lack.
void describeRuntimeCall(ArgumentText& text, std::uint32_t callbackId, const void* parameters);
void describeDriverCall(ArgumentText& text, std::uint32_t callbackId, const void* parameters);

} // namespace warpbench::tracer
