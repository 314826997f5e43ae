#include "core/device/models.h"

#include "core/base/resource_table.h"

#include <QRegularExpression>

namespace warpbench::device {
namespace {

using Models = QHash<std::pair<int, QString>, Model>;

Models readModels()
{
    Models models;
    QStringList group;
    const auto rate = [&](int column) {
        return group[column] == "-" ? std::nullopt : std::optional(group[column].toDouble());
    };
    for (const QStringList& cells : readResourceTable("gpu_models.tsv")) {
        if (cells.size() > 1) {
            group = cells;
            continue;
        }
        for (const QString& name : cells.front().split('|'))
            models[{group[0].toInt(), name}] = {rate(1), rate(2),          rate(3), rate(4),
                                                rate(5), group[6].toInt(), group[7]};
    }
    return models;
}

} // namespace

std::optional<Model> Model::of(const Device& device)
{
    static const Models models = readModels();
    static const QRegularExpression additions(R"(^(NVIDIA )?(Tesla )?| with Max-Q Design$| MIG \S+$)");
    const auto found = models.find({device.capability(), device.name().remove(additions)});
    return found == models.end() ? std::nullopt : std::optional(*found);
}

} // namespace warpbench::device
