#include "core/kernel/experiment/t1.h"

#include "core/base/error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

/// Sizes and values are Python in a string, or plain JSON.
QString pythonOf(const QJsonValue& json, const QString& ifAbsent = "1")
{
    if (json.isString())
        return json.toString();
    if (json.isUndefined() || json.isNull())
        return ifAbsent;
    return QString::fromUtf8(QJsonDocument(QJsonArray{json}).toJson(QJsonDocument::Compact))
        .mid(1)
        .chopped(1);
}

QString shapeOf(const QJsonValue& size)
{
    return QString("%1, %2, %3").arg(pythonOf(size["X"]), pythonOf(size["Y"]), pythonOf(size["Z"]));
}

/// Kernel Tuner goes by the problem's size, and its files' GlobalSize can be stale.
QString gridLineOf(const QJsonValue& kernel)
{
    if (kernel["ProblemSize"].isUndefined())
        return (kernel["GlobalSizeType"] == "OpenCL" ? "threads " : "grid ") + shapeOf(kernel["GlobalSize"]);
    QStringList sides;
    const qsizetype count = std::clamp<qsizetype>(kernel["ProblemSize"].toArray().size(), 1, 3);
    for (const QChar axis : QString("XYZ").first(count)) {
        QStringList factors;
        for (const QJsonValue factor : kernel[QString("GridDiv") + axis].toArray())
            factors << '(' + pythonOf(factor) + ')';
        const QString divisor = factors.isEmpty() ? pythonOf(kernel["LocalSize"][axis]) : factors.join('*');
        sides << QString("ceil_div(ProblemSize[%1], %2)").arg(QString::number(sides.size()), divisor);
    }
    return "grid " + sides.join(", ");
}

QString recipeOf(const QJsonValue& argument, const QString& size)
{
    const QString fill = argument["FillType"].toString("Constant");
    QString value = pythonOf(argument["FillValue"], fill == "Random" ? "1" : "0");
    if (argument["MemoryType"] == "Scalar")
        return value;
    if (fill == "Random")
        return QString("random(%1, 0, %2)").arg(size, value.toDouble() > 0 ? value : "1");
    if (fill == "Constant")
        return QString("full(%1, %2)").arg(size, value);
    throw InputError(QString("The argument %1 has the FillType %2, and the lab takes Constant and Random.")
                         .arg(argument["Name"].toString(), fill),
                     "Give it with --set, as in --set 'a=load(\"a.npy\")'.");
}

/// They go by their places, whatever the kernel calls them. Their names may be those of its constants.
QStringList argumentLinesOf(const QJsonValue& kernel)
{
    QStringList lines;
    QHash<QString, QString> sizes;
    for (int place = 0; const QJsonValue argument : kernel["Arguments"].toArray()) {
        const QString name = argument["Name"].toString(QString("unnamed%1").arg(place));
        sizes[name] = pythonOf(argument["Size"]);
        lines << name + " = " + recipeOf(argument, sizes[name]);
        lines << QString("arg%1 = '%2'").arg(QString::number(place++), name);
        if (argument["Output"].toVariant().toBool())
            lines << "check " + name;
    }
    for (const QJsonValue reference : kernel["ReferenceArguments"].toArray()) {
        const QString target = reference["TargetName"].toString();
        lines << "expect " + target + " = " + recipeOf(reference, sizes.value(target));
        if (reference["ValidationThreshold"].isDouble())
            lines << "tolerance " + pythonOf(reference["ValidationThreshold"]);
    }
    return lines;
}

} // namespace

T1Problem T1Problem::read(const QString& json, const QString& fileName)
{
    QJsonParseError error;
    const QJsonObject root = QJsonDocument::fromJson(json.toUtf8(), &error).object();
    const QJsonValue kernel = root["KernelSpecification"];
    if (!kernel["KernelFile"].isString())
        throw InputError(QString("%1 is not in the T1 format: %2.")
                             .arg(fileName, root.isEmpty() ? error.errorString() : "it names no KernelFile"),
                         root.contains("cache") ? "For a cache file, use 'kernel tune --replay'." : "");
    if (const QString language = kernel["Language"].toString("CUDA"); language != "CUDA")
        throw InputError(
            QString("The kernel of %1 is in %2, and the lab builds only CUDA.").arg(fileName, language));

    QStringList lines{"kernel " + kernel["KernelName"].toString(),
                      "options -Dkernel_tuner=1",
                      "block " + shapeOf(kernel["LocalSize"]),
                      gridLineOf(kernel),
                      "shared " + pythonOf(kernel["SharedMemory"], "0"),
                      "ProblemSize = " + pythonOf(kernel["ProblemSize"])};
    for (const QJsonValue option : kernel["CompilerOptions"].toArray())
        lines << "options " + option.toString();
    lines << argumentLinesOf(kernel);
    for (const QJsonValue condition : root["ConfigurationSpace"]["Conditions"].toArray())
        lines << "where " + condition["Expression"].toString();
    for (const QJsonValue parameter : root["ConfigurationSpace"]["TuningParameters"].toArray()) {
        // In max(NAME), a parameter stands for all its values.
        const QString name = parameter["Name"].toString();
        const QString values = pythonOf(parameter["Values"]);
        lines.replaceInStrings(
            QRegularExpression(R"(\b(max|min)\()" + QRegularExpression::escape(name) + R"(\))"),
            "\\1(" + values + ')');
        lines << "tune " + name + " = " + values;
    }
    T1Problem problem{kernel["KernelFile"].toString(), {}};
    for (const QString& line : lines)
        problem.lines << LabLine{line, fileName};
    return problem;
}

} // namespace warpbench::kernel
