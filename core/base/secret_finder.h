#pragma once

#include <QList>
#include <QString>

namespace warpbench {

/// A secret within a text.
struct Secret {
    qsizetype begin;
    qsizetype end;
    QString name; ///< The one that it follows, or the usual one for its shape.
};

/// Joins the words of a command into one text. A value that is a word ends only there.
constexpr QChar wordSeparator(0x1f);

/// In no order, and some may overlap.
QList<Secret> findSecrets(const QString& text);

/// Whether that is a secret as the value of a variable, an option or a key of that name.
bool isSecret(const QString& name, const QString& value);

} // namespace warpbench
