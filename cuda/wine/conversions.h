#pragma once

// Arguments that mean something else to Linux. Each of these lives for the one call that it is made for.

#include "cuda/wine/driver_services.h"
#include "cuda/wine/wine_api.h"

#include <optional>
#include <type_traits>

namespace warpbench::wine {

class LinuxPath {
public:
    explicit LinuxPath(const char* path) : m_path(path ? std::optional(linuxPathOf(path)) : std::nullopt) {}
    const char* get() const { return m_path ? m_path->c_str() : nullptr; }

private:
    std::optional<std::string> m_path;
};

template <typename T>
constexpr bool travelsAsInteger = std::is_scalar_v<T> && !std::is_floating_point_v<T>;

template <typename Result, typename... Parameters>
auto callableByLinux(Result (*windowsFunction)(Parameters...))
{
    static_assert(sizeof...(Parameters) <= 4 && (travelsAsInteger<Parameters> && ...) &&
                      (std::is_void_v<Result> || travelsAsInteger<Result>),
                  "callbacks.cpp passes on four integer registers, and returns one");
    return reinterpret_cast<decltype(windowsFunction)>(
        driverServices().callbackForLinux(reinterpret_cast<void*>(windowsFunction)));
}

/// Where the parameters of a graph's node hold a host function, or null. Each API's header defines
/// `isHostNode()` for its kinds of node.
template <typename Node>
auto* hostFunctionIn(Node* node)
{
    if constexpr (requires { node->fn; })
        return node ? &node->fn : nullptr;
    else
        return node && isHostNode(node->type) ? &node->host.fn : nullptr;
}

/// Only a host node is copied, since CUDA writes results into some of the others.
template <typename Node>
class NodeForLinux {
public:
    explicit NodeForLinux(Node* node) : m_node(node)
    {
        if (hostFunctionIn(node)) {
            auto* function = hostFunctionIn(&m_copy.emplace(*node));
            *function = callableByLinux(*function);
        }
    }

    Node* get() { return m_copy ? &*m_copy : m_node; }

private:
    Node* m_node;
    std::optional<std::remove_const_t<Node>> m_copy;
};

template <typename Node>
class NodeForWindows {
public:
    explicit NodeForWindows(Node* node) : m_node(node) {}
    NodeForWindows(const NodeForWindows&) = delete;
    NodeForWindows& operator=(const NodeForWindows&) = delete;

    ~NodeForWindows()
    {
        if (auto* function = hostFunctionIn(m_node))
            *function = reinterpret_cast<std::remove_reference_t<decltype(*function)>>(
                driverServices().callbackForWindows(reinterpret_cast<void*>(*function)));
    }

    Node* get() const { return m_node; }

private:
    Node* m_node;
};

} // namespace warpbench::wine
