// Qt is not instrumented, so ThreadSanitizer cannot see that an answer that is posted back comes after what
// its sender did. The preset 'races' routes that call through here, which says so. Nothing of Warpbench's own
// is suppressed.

#include <QEvent>
#include <QObject>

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
