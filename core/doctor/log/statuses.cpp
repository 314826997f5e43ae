#include "core/base/resource_table.h"
#include "core/device/xid.h"
#include "core/doctor/log/plain_lines.h"

namespace warpbench::doctor {
namespace {

/// Without the differences between one library's spelling and another's.
QString keyOf(const QString& text)
{
    static const QRegularExpression separators("[^a-z0-9]");
    return text.toLower().remove(separators);
}

struct StatusBook {
    StatusBook()
    {
        QStringList texts;
        for (const QStringList& row : readResourceTable("doctor/statuses.tsv")) {
            byName.insert(keyOf(row[1]), row[0]);
            if (!names.contains(row[0]))
                names.insert(row[0], row[1]);
            if (row[2] == "-")
                continue;
            const QString key = row[0].section('-', 0, 0) + keyOf(row[2]);
            if (!byMessage.contains(key))
                byMessage.insert(key, row[0]);
            texts << QRegularExpression::escape(row[2]).replace("\\ ", "\\s");
        }
        std::ranges::stable_sort(texts, std::greater(), &QString::size);
        messages = QRegularExpression("\\b(?:" + texts.join('|') + ")(?!\\w)",
                                      QRegularExpression::CaseInsensitiveOption);
    }

    QHash<QString, QString> byName;
    QHash<QString, QString> byMessage; ///< After the prefix of its facts.
    QHash<QString, QString> names;
    QRegularExpression messages;
};

const StatusBook& book()
{
    static const StatusBook instance;
    return instance;
}

/// A short message, such as "invalid argument", is a library's only if its line says so just before it.
QString statusOfMessage(const QString& message, const QString& before)
{
    static const QList<std::pair<QString, QRegularExpression>> owners{
        {"nvml", QRegularExpression(R"((?i)nvml\w*\W.{0,60}$)")},
        {"nccl", QRegularExpression(R"((?i)nccl (?:error|failure).{0,120}$)")},
        {"error", QRegularExpression(
                      R"((?:(?i:cuda|gpuassert|cuinit)|\bcu[A-Z]|\.cu\b)(?!:\d\b).{0,70}[:=('\]-] ?'?$)")}};
    for (const auto& [prefix, mention] : owners) {
        if (const QString fact = book().byMessage.value(prefix + keyOf(message));
            !fact.isEmpty() && before.contains(mention))
            return fact;
    }
    constexpr qsizetype distinctWords = 5;
    const qsizetype words = message.count(' ') + 1;
    if (words < distinctWords && (words < 3 || !message.contains("device")))
        return {};
    return book().byMessage.value("error" + keyOf(message),
                                  book().byMessage.value("cublas" + keyOf(message)));
}

} // namespace

void readStatuses(const PlainLines& lines, Facts& facts)
{
    static const QRegularExpression name(
        R"(\b(?:cudaError[A-Z]|CUDA_ERROR_|NVML_ERROR_|NVMLError_|CUBLAS_STATUS_|CUDNN_STATUS_|NVRTC_ERROR_|nccl[A-Z])\w+)");
    static const QRegularExpression number(
        R"((?i)\b(cublas|cudnn|nvrtc|nvml|nccl)\w*(?:\(\))?:? (?:(?:failed|returned|with|error|status|code|failure)[ :=(]{1,3})+(\d{1,4})\b(?![.:/]\d))");
    static const QRegularExpression call(
        R"(\b(?:cuda|cu|cublas|cudnn|nccl|nvml|nvrtc)(?!Error|Success|\w+Error\b)[A-Z][a-z]\w+)");
    static const QRegularExpression xid(R"(\bXid(?: \([\w:.]+\))?:? ?(\d{1,3})\b)");
    const QString& text = lines.text();
    const auto note = [&](const QRegularExpressionMatch& match, const QString& fact) {
        if (!book().names.contains(fact))
            return;
        lines.note(facts, match, fact);
        const QString called = call.match(lines.lineAt(match.capturedStart())).captured();
        if (!facts.contains("status"))
            lines.note(facts, match, "status",
                       book().names[fact] + (called.isEmpty() ? "" : " from " + called));
    };
    for (const QRegularExpressionMatch& match : name.globalMatch(text))
        note(match, book().byName.value(keyOf(match.captured())));
    for (const QRegularExpressionMatch& match : book().messages.globalMatch(text)) {
        const QString before = QStringView(text).first(match.capturedStart()).right(160).toString();
        note(match, statusOfMessage(match.captured().simplified(), before.section('\n', -1)));
    }
    for (const QRegularExpressionMatch& match : number.globalMatch(text))
        note(match, match.captured(1).toLower() + '-' + match.captured(2));

    for (const QRegularExpressionMatch& match : xid.globalMatch(text)) {
        const device::Xid logged{match.captured(1).toInt()};
        for (const QString& fact :
             QStringList{"xid", logged.fact().isEmpty() ? "xid" : logged.fact(), "status"})
            lines.note(facts, match, fact, logged.label());
    }
}

} // namespace warpbench::doctor
