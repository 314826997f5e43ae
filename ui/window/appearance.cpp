#include "ui/window/appearance.h"

#include "ui/widgets/style.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QSettings>
#include <QStyleHints>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusPendingReply>
#endif

namespace warpbench::ui {
namespace {

constexpr const char* settingKey = "appearance";

QString chosenAppearance()
{
    return QSettings().value(settingKey, "system").toString();
}

#ifdef QT_DBUS_LIB
// Before 6.5, Qt does not ask a Linux desktop whether it is dark. The desktop portal knows.
constexpr const char* portalService = "org.freedesktop.portal.Desktop";
constexpr const char* portalPath = "/org/freedesktop/portal/desktop";
constexpr const char* portalInterface = "org.freedesktop.portal.Settings";

bool hasSessionBus()
{
    return qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS") &&
           QGuiApplication::platformName() != "offscreen";
}
#endif

} // namespace

Appearance::Appearance(QObject* parent)
    : QObject(parent), m_desktopIsDark(Colours(QApplication::palette()).isDark)
{
    QApplication::setStyle(makeStyle());
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this,
            [this](Qt::ColorScheme scheme) {
                m_desktopIsDark = scheme == Qt::ColorScheme::Dark;
                apply();
            });
#endif
#ifdef QT_DBUS_LIB
    if (hasSessionBus())
        QDBusConnection::sessionBus().connect(portalService, portalPath, portalInterface, "SettingChanged",
                                              this, SLOT(askDesktop()));
#endif
    askDesktop();
    apply();
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): their parents own the new objects.
void Appearance::askDesktop()
{
#ifdef QT_DBUS_LIB
    if (!hasSessionBus())
        return;
    QDBusMessage call = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    call << "org.freedesktop.appearance" << "color-scheme";
    auto* watcher = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(call), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        constexpr uint prefersDark = 1;
        // Read() wraps its answer in two variants.
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid()) {
            m_desktopIsDark = reply.value().variant().value<QDBusVariant>().variant().toUInt() == prefersDark;
            apply();
        }
        watcher->deleteLater();
    });
#endif
}

void Appearance::addChoicesTo(QMenu& menu)
{
    auto* group = new QActionGroup(&menu);
    for (const auto& [label, value] :
         {std::pair{"Follow the &system", "system"}, {"&Light", "light"}, {"&Dark", "dark"}}) {
        QAction* action = group->addAction(menu.addAction(label));
        action->setCheckable(true);
        action->setChecked(chosenAppearance() == value);
        connect(action, &QAction::triggered, this, [this, choice = QString(value)] {
            QSettings().setValue(settingKey, choice);
            apply();
        });
    }
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

void Appearance::apply() const
{
    const QString choice = chosenAppearance();
    const bool isDark = choice == "dark" || (choice != "light" && m_desktopIsDark);
    QApplication::setPalette(isDark ? darkPalette() : lightPalette());
}

} // namespace warpbench::ui
