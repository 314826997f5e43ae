#pragma once

#include <QString>

#include <atomic>

namespace warpbench {

/// While Warpbench traces itself, shows its own lifetime as a range of the thread. Otherwise it does nothing.
class TracedRange {
public:
    /// Begins a range, or with null ends the last.
    using Marker = void (*)(const char* name);

    static void setMarker(Marker marker) { current() = marker; }

    explicit TracedRange(const QString& name) : m_marker(current())
    {
        if (m_marker)
            m_marker(name.toUtf8().constData());
    }

    ~TracedRange()
    {
        if (m_marker)
            m_marker(nullptr);
    }

    Q_DISABLE_COPY_MOVE(TracedRange)

private:
    static std::atomic<Marker>& current()
    {
        static std::atomic<Marker> marker = nullptr;
        return marker;
    }

    Marker m_marker;
};

} // namespace warpbench
