#pragma once

#include <QJsonValue>
#include <QRegularExpression>

#include <functional>

namespace warpbench {

/// The names to keep out of what leaves the machine.
struct Identity {
    QString user;
    QString host;
    QString home;

    static Identity current();
};

/// Puts "user" and "host" in the place of names.
class NameRemover {
public:
    NameRemover();

    void add(const Identity& identity);

    QString operator()(QString text) const;

private:
    QList<std::pair<QRegularExpression, QString>> m_replacements;
};

/// `json` with every string passed through `change`, which is also given the key that the string is under.
QJsonValue withStrings(const QJsonValue& json,
                       const std::function<QString(const QString& key, const QString& text)>& change,
                       const QString& key = {});

} // namespace warpbench
