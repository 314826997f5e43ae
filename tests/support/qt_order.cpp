// Qt is not instrumented, so ThreadSanitizer cannot see that work handed to a pool, or an answer posted back,
// comes after what its sender did. The preset 'races' routes those calls through here, which says so. Nothing
// of Warpbench's own is suppressed.

#include <QEvent>
#include <QThreadPool>

#include <sched.h>

#include <cstdarg>

// NOLINTBEGIN: the names and forms are the linker's, the sanitizer's and glibc's.
extern "C" {
void __tsan_acquire(const void* address);
void __tsan_release(const void* address);
int __interceptor_clone(int (*start)(void*), void* stack, int flags, void* argument, void* descriptor, void*,
                        void*);
}

namespace {

const char posted = 0;

class Work : public QRunnable {
public:
    explicit Work(std::function<void()> work) : m_work(std::move(work)) { __tsan_release(this); }

    void run() override
    {
        __tsan_acquire(this);
        std::exchange(m_work, nullptr)();
    }

private:
    std::function<void()> m_work;
};

bool beforeEvent(void** arguments)
{
    if (static_cast<const QEvent*>(arguments[1])->type() == QEvent::MetaCall)
        __tsan_acquire(&posted);
    return false;
}

const bool isListening = QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

} // namespace

extern "C" {

/// QProcess lends a child its memory until that starts its program, which the sanitizer cannot follow.
int clone(int (*start)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    std::va_list rest;
    va_start(rest, argument);
    void* descriptor = va_arg(rest, void*);
    va_end(rest);
    return __interceptor_clone(start, stack, flags & ~CLONE_VM, argument, descriptor, nullptr, nullptr);
}

void __wrap__ZN11QThreadPool5startESt8functionIFvvEEi(QThreadPool* pool, std::function<void()> work,
                                                      int priority)
{
    pool->start(new Work(std::move(work)), priority);
}

bool __real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
    QObject* object, void* slot, Qt::ConnectionType type, void* result);

bool __wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
    QObject* object, void* slot, Qt::ConnectionType type, void* result)
{
    __tsan_release(&posted);
    return __real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
        object, slot, type, result);
}
}
// NOLINTEND
