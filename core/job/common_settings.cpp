#include "core/job/common_settings.h"

#include <QRegularExpression>

namespace warpbench {
namespace {

QJsonValue indexIn(const QString& text)
{
    const QJsonValue index = values::wholeNumber(0, {}).parse(text);
    return index.isUndefined() ? index : QString::number(index.toInt());
}

} // namespace

ValueType deviceValues()
{
    const auto parse = [](const QString& text) {
        return QStringList{"auto", "cpu", "gpu"}.contains(text.toLower()) ? text.toLower() : indexIn(text);
    };
    return {ValueType::Form::Text, "device", "auto, cpu, gpu or a GPU's index", parse};
}

ValueType gpuLists()
{
    const auto parse = [](const QString& text) {
        static const QRegularExpression list(R"(\A(all|\d{1,4}(,\d{1,4})*)\z)");
        QStringList indices = text.toLower().split(',');
        const bool isRight = text.toLower().contains(list) && indices.removeDuplicates() == 0;
        return isRight ? QJsonValue(text.toLower()) : QJsonValue(QJsonValue::Undefined);
    };
    return ValueType{ValueType::Form::Text, "list", "all, or different indices such as 0,2", parse}.offering(
        {{"all", "All GPUs"}});
}

void requireOneChoiceOfGpus(const DeviceChoice& device, const QString& gpus)
{
    if (!gpus.isEmpty() && (device.kind == DeviceChoice::Kind::Cpu || device.gpuIndex))
        throw UsageError("Several GPUs (--gpus) take the place of one device (--device).");
}

Setting timeoutSetting(SettingMember member)
{
    return {.key = "timeout",
            .member = std::move(member),
            .type = values::time(0.1, 3600, "a time of up to an hour, such as 90s"),
            .flags = "--timeout",
            .label = "Timeout",
            .help = "Fail a GPU that does not answer for this long.",
            .isOptionalInJson = true};
}

Setting testedGpusSetting(SettingMember member)
{
    return {.key = "gpus",
            .member = std::move(member),
            .type = gpuLists(),
            .flags = "--gpus",
            .label = "Several GPUs",
            .help = "Test all GPUs, or some, such as 0,2, and the links between them.",
            .place = Setting::Place::Page,
            .role = Setting::Role::TestedGpus,
            .noValue = "One GPU",
            .isOptionalInJson = true};
}

Setting traceSetting(SettingMember member, const QString& file, const QString& hint)
{
    return {.key = "trace",
            .member = std::move(member),
            .type = {.name = "file", .format = [file](const QJsonValue& /*isOn*/) { return file; }},
            .flags = "--trace",
            .label = "Trace this job",
            .help = "Also record the job's CUDA calls and phases, as a trace.",
            .hint = hint,
            .place = Setting::Place::Main,
            .role = Setting::Role::Trace};
}

Setting gpuSetting(SettingMember member, const QString& noIndex, Setting::Place place)
{
    const auto parse = [](const QString& text) {
        return text.toLower() == "auto" || text.toLower() == "gpu" ? "gpu" : indexIn(text);
    };
    return {.key = "device",
            .member = std::move(member),
            .type = ValueType{ValueType::Form::Text, "index", "a GPU's index", parse}.offering(
                {{"gpu", noIndex}}),
            .flags = "--device",
            .label = "GPU",
            .help = "The index of a GPU.",
            .place = place,
            .role = Setting::Role::Device,
            .noValue = noIndex};
}

DeviceChoice DeviceChoice::parse(const QString& text)
{
    for (const Kind kind : {Kind::Auto, Kind::Cpu, Kind::Gpu}) {
        if (const DeviceChoice choice{kind, std::nullopt}; text.toLower() == choice.toString())
            return choice;
    }
    bool isNumber = false;
    const int index = text.toInt(&isNumber);
    if (!isNumber || index < 0)
        throw UsageError(QString("--device takes auto, cpu, gpu or a GPU's index, not '%1'.").arg(text));
    return {Kind::Gpu, index};
}

QString DeviceChoice::toString() const
{
    if (kind == Kind::Gpu)
        return gpuIndex ? QString::number(*gpuIndex) : "gpu";
    return kind == Kind::Cpu ? "cpu" : "auto";
}

} // namespace warpbench
