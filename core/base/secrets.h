#pragma once

// Passwords, tokens and keys are known by the name that they follow, by their shape, or by where they stand
// in a URL. The values of this process's own secret variables are known wherever they stand.

#include <QJsonValue>
#include <QMap>

#include <functional>

namespace warpbench {

/// Puts [masked] in the place of each.
QString maskSecrets(const QString& text);

/// The same for the part of `text` from `begin` up to `end`, of which a secret may be only partly inside.
QString maskSecrets(const QString& text, qsizetype begin, qsizetype end);

/// Masks the secrets of related values, such as those of a run. What shows itself as a secret in one of them
/// is also masked where it stands bare in another.
class SecretMasker {
public:
    enum class Purpose : std::uint8_t {
        Sharing,
        /// A mask is then such as [masked:HF_TOKEN], by which it can be filled in again. The path of a file
        /// that exists stays as it is.
        Saving,
    };

    SecretMasker(Purpose purpose, const QJsonValue& all);

    QString operator()(const QString& text) const;

    /// A list of strings is also read as the words of a command, and a key as the name of its value.
    QJsonValue operator()(const QJsonValue& json) const;

private:
    Purpose m_purpose;
    QMap<QString, QString> m_names; ///< By value.
};

/// Stands for the value of the variable `name`.
QString namedMask(const QString& name);

/// Replaces each such mask by what `valueOf` gives for its name.
QString unmasked(const QString& text, const std::function<QString(const QString& name)>& valueOf);

} // namespace warpbench
