#include "core/trace/attributes.h"

#include "core/base/units.h"

#include <QHash>
#include <QJsonDocument>

namespace warpbench::trace {

QJsonObject attributesIn(std::string_view arguments)
{
    if (!arguments.starts_with("{\""))
        return {};
    return QJsonDocument::fromJson(QByteArrayView(arguments).toByteArray()).object();
}

QString inputsIn(const QJsonObject& attributes)
{
    const QJsonArray shapes = attributes["Input Dims"].toArray();
    QStringList tensors;
    for (qsizetype index = 0; index < shapes.size(); ++index) {
        QStringList sizes;
        for (const QJsonValue size : shapes[index].toArray()) {
            if (size.isDouble())
                sizes << QString::number(size.toInteger());
        }
        if (!sizes.isEmpty())
            tensors << joinedParts(
                {attributes["Input type"][index].toString().remove("c10::"), sizes.join("×")}, " ");
    }
    return tensors.join(", ");
}

QString collectiveIn(const QJsonObject& attributes)
{
    QString name = attributes["Collective name"].toString();
    if (name.isEmpty() || !attributes.contains("In msg nelems"))
        return name;
    return QString("%1 of %2 %3")
        .arg(name, formatCount(attributes["In msg nelems"].toDouble()), attributes["dtype"].toString())
        .trimmed();
}

double collectiveBytesIn(const QJsonObject& attributes)
{
    static const QHash<QString, int> sizes{
        {"Bool", 1}, {"Byte", 1},     {"Char", 1}, {"Float8_e4m3fn", 1}, {"Float8_e5m2", 1}, {"Short", 2},
        {"Half", 2}, {"BFloat16", 2}, {"Int", 4},  {"Float", 4},         {"Long", 8},        {"Double", 8}};
    return std::max(attributes["In msg nelems"].toDouble(), attributes["Out msg nelems"].toDouble()) *
           sizes.value(attributes["dtype"].toString());
}

bool isCollective(std::string_view kernel)
{
    // NCCL's and its AMD twin's, PyTorch's for symmetric memory, vLLM's and DeepEP's.
    constexpr std::array marks{
        "ncclKernel",           "ncclDevKernel", "rcclGenericKernel", "_all_reduce_kernel",
        "cross_device_reduce_", "deep_ep::",     "dpsk::ep::"};
    return kernel.starts_with("nccl") || std::ranges::any_of(marks, [&](const char* mark) {
               return kernel.find(mark) != std::string_view::npos;
           });
}

Role torchRoleOf(std::string_view name)
{
    return name.find('#') == std::string_view::npos ? Role::Operator : Role::Plain;
}

} // namespace warpbench::trace
