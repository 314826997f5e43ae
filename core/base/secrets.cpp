#include "core/base/secrets.h"

#include "core/base/json.h"
#include "core/base/secret_finder.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace warpbench {
namespace {

using Names = QMap<QString, QString>; ///< By value.

constexpr const char* plainMask = "[masked]";

const QRegularExpression& anyNamedMask()
{
    static const QRegularExpression pattern(R"(\[masked:([^\s\]]+)\])");
    return pattern;
}

/// The name is made fit for a variable, and is no other value's.
void learn(Names& names, const QString& value, QString name)
{
    static const QRegularExpression unfit(R"(\W+)");
    constexpr qsizetype mostValues = 200;
    if (names.contains(value) || names.size() >= mostValues)
        return;
    name = name.toUpper().split(unfit, Qt::SkipEmptyParts).join('_');
    QString free = name;
    for (int number = 2; names.values().contains(free); ++number)
        free = name + '_' + QString::number(number);
    names[value] = free;
}

const Names& ownSecrets()
{
    static const Names all = [] {
        Names names;
        const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString& name : environment.keys()) {
            if (const QString value = environment.value(name);
                isSecret(name, value) && !QFileInfo::exists(value))
                learn(names, value, name);
        }
        return names;
    }();
    return all;
}

/// A short value would be found by chance. A plain word is taken only in prose, since alone it may be one of
/// Warpbench's own, such as "forward".
void findByValue(const QString& text, const Names& names, QList<Secret>& secrets)
{
    constexpr qsizetype shortLetters = 5;
    constexpr qsizetype wordLetters = 12;
    const auto isInWord = [&](qsizetype at) {
        return at >= 0 && at < text.size() && text[at].isLetterOrNumber();
    };
    for (const auto& [value, name] : names.asKeyValueRange()) {
        const bool isLong = value.size() > wordLetters;
        if (value.size() <= shortLetters || !text.contains(value) ||
            (!isLong && !text.contains(' ') &&
             std::ranges::all_of(value, [](QChar c) { return c.isLower(); })))
            continue;
        for (qsizetype at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.size())) {
            if (isLong || (!isInWord(at - 1) && !isInWord(at + value.size())))
                secrets << Secret{at, at + value.size(), name};
        }
    }
}

/// In source code, "token = ids[i]" is no secret. One there is in quotes, or has a token's length and digits.
bool mayBeSecretInCode(const QString& text, const Secret& secret)
{
    static const QRegularExpression token(R"(\A(?=.*\d)[^\s()\[\];]{20,}\z)");
    return QStringView(text).first(secret.begin).endsWith('"') ||
           text.sliced(secret.begin, secret.end - secret.begin).contains(token);
}

QString maskedPart(const QString& text, qsizetype begin, qsizetype end, const Names& names, bool namesMasks,
                   bool isCode = false)
{
    QList<Secret> secrets = findSecrets(text);
    findByValue(text, names, secrets);
    secrets.removeIf([&](const Secret& secret) { return isCode && !mayBeSecretInCode(text, secret); });
    std::ranges::stable_sort(secrets, {},
                             [](const Secret& secret) { return std::pair(secret.begin, -secret.end); });
    QString result;
    for (const Secret& secret : secrets) {
        if (secret.end <= begin || secret.begin >= end)
            continue;
        if (secret.begin >= begin || result.isEmpty()) {
            const QString name = names.value(text.sliced(secret.begin, secret.end - secret.begin));
            result += text.mid(begin, std::max<qsizetype>(0, secret.begin - begin));
            result += namesMasks && !name.isEmpty() ? namedMask(name) : plainMask;
        }
        begin = std::min(secret.end, end);
    }
    result += text.mid(begin, end - begin);
    return namesMasks || !result.contains("[masked:") ? result : result.replace(anyNamedMask(), plainMask);
}

/// A kernel's files, arguments and macros.
bool holdsCode(const QString& key, const QJsonValue& json)
{
    return json.isObject() && (key == "sources" || key == "values" || key == "defines");
}

/// Nothing unless it is a list of strings that can be told apart again.
std::optional<QString> asCommand(const QJsonValue& json)
{
    QString words;
    for (const QJsonValue word : json.toArray()) {
        if (!word.isString() || word.toString().contains(wordSeparator))
            return std::nullopt;
        words += word.toString() + wordSeparator;
    }
    return words.isEmpty() ? std::nullopt : std::optional(words);
}

// NOLINTNEXTLINE(misc-no-recursion): Qt's parser limits the depth.
void learnFrom(const QJsonValue& json, Names& names, bool isCode = false)
{
    const QString text = asCommand(json).value_or(json.toString());
    for (const Secret& secret : findSecrets(text)) {
        if (!isCode || mayBeSecretInCode(text, secret))
            learn(names, text.sliced(secret.begin, secret.end - secret.begin), secret.name);
    }
    for (const QJsonValue item : text.isEmpty() ? json.toArray() : QJsonArray())
        learnFrom(item, names);
    const QJsonObject object = json.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (!isCode && member->isString() && isSecret(member.key(), member->toString()))
            learn(names, member->toString(), member.key());
        learnFrom(*member, names, isCode || holdsCode(member.key(), *member));
    }
}

} // namespace

QString maskSecrets(const QString& text)
{
    return text.isEmpty() ? text : maskSecrets(text, 0, text.size());
}

QString maskSecrets(const QString& text, qsizetype begin, qsizetype end)
{
    return maskedPart(text, begin, end, ownSecrets(), false);
}

SecretMasker::SecretMasker(Purpose purpose, const QJsonValue& all) : m_purpose(purpose), m_names(ownSecrets())
{
    learnFrom(all, m_names);
}

QString SecretMasker::operator()(const QString& text) const
{
    const bool isSaved = m_purpose == Purpose::Saving;
    const QString masked = maskedPart(text, 0, text.size(), m_names, isSaved);
    return isSaved && masked != text && QFileInfo::exists(text) ? text : masked;
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
QJsonValue SecretMasker::operator()(const QJsonValue& json) const
{
    const bool isSaved = m_purpose == Purpose::Saving;
    if (json.isString())
        return (*this)(json.toString());
    if (json.isArray()) {
        QJsonArray items = json.toArray();
        const std::optional<QString> command = asCommand(json);
        const QStringList words = command ? (*this)(*command).split(wordSeparator) : QStringList();
        for (qsizetype index = 0; index < items.size(); ++index) {
            const QJsonValue item = items[index];
            if (words.size() != items.size() + 1)
                items[index] = (*this)(item);
            else if (words[index] != item.toString() && !(isSaved && QFileInfo::exists(item.toString())))
                items[index] = words[index];
        }
        return items;
    }
    QJsonObject object = json.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        const QString text = member->toString();
        if (holdsCode(member.key(), *member))
            *member = withStrings(*member, [&](const QString& /*key*/, const QString& code) {
                return maskedPart(code, 0, code.size(), m_names, isSaved, true);
            });
        else if (text.isEmpty() || !isSecret(member.key(), text))
            *member = (*this)(QJsonValue(*member));
        else
            *member = isSaved ? namedMask(m_names.value(text, "VALUE")) : plainMask;
    }
    return json.isObject() ? object : json;
}

QString namedMask(const QString& name)
{
    return "[masked:" + name + ']';
}

QString unmasked(const QString& text, const std::function<QString(const QString&)>& valueOf)
{
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& mask : anyNamedMask().globalMatch(text)) {
        result += text.sliced(done, mask.capturedStart() - done) + valueOf(mask.captured(1));
        done = mask.capturedEnd();
    }
    return result + text.sliced(done);
}

} // namespace warpbench
