#include "core/kernel/source/signature.h"

#include "core/kernel/experiment/arrays.h"

#include <QRegularExpression>

namespace warpbench::kernel {

QString Argument::typeText() const
{
    const ElementInfo& info = infoOf(type);
    QString text = info.cName;
    if (type == ElementType::Opaque && (elementBytes > 1 || !isPointer))
        text = QString("a struct of %1 bytes").arg(elementBytes);
    else if (elementBytes > info.sizeBytes)
        text += QString::number(elementBytes / info.sizeBytes);
    return (isConstant ? "const " : "") + text + (isPointer ? "*" : "");
}

QString signatureProbe(const QString& kernel)
{
    return QString("&warpbench_lab::probe<decltype(warpbench_lab::describe(&%1))>").arg(kernel);
}

QString variableProbe(const QString& variable)
{
    return QString("&warpbench_lab::probe<warpbench_lab::Codes<warpbench_lab::Code<decltype(&%1)>::value>>")
        .arg(variable);
}

QList<Argument> argumentsIn(const QString& symbol, const QStringList& names)
{
    static const QRegularExpression number(R"(Ly(\d+)E)");
    QList<Argument> arguments;
    for (const QRegularExpressionMatch& match : number.globalMatch(symbol)) {
        const qulonglong code = match.captured(1).toULongLong();
        arguments << Argument{{},
                              (code & 1) != 0,
                              (code & 2) != 0,
                              static_cast<ElementType>(code >> 2 & 15),
                              static_cast<unsigned>(code >> 6)};
    }
    for (qsizetype place = 0; place < arguments.size(); ++place)
        arguments[place].name = names.size() == arguments.size() ? names[place] : QString("arg%1").arg(place);
    return arguments;
}

} // namespace warpbench::kernel
