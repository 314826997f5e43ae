#pragma once

// Settings that several jobs have.

#include "core/job/setting.h"

#include <QJsonValue>

namespace warpbench {

/// Where a job should run: what --device says.
struct DeviceChoice {
    enum class Kind : std::uint8_t { Auto, Cpu, Gpu };

    Kind kind = Kind::Auto;
    std::optional<int> gpuIndex; ///< Without it, the first GPU that is usable.

    /// Reads auto, cpu, gpu or an index. Throws for anything else.
    static DeviceChoice parse(const QString& text);

    QString toString() const;

    QJsonValue toJson() const { return toString(); }
    static DeviceChoice fromJson(const QJsonValue& json) { return parse(json.toString()); }
};

/// For a DeviceChoice.
ValueType deviceValues();

/// "all", or indices with commas between them.
ValueType gpuLists();

/// Throws if both are given.
void requireOneChoiceOfGpus(const DeviceChoice& device, const QString& gpus);

// For the jobs that test GPUs.

Setting testedGpusSetting(SettingMember member);
Setting timeoutSetting(SettingMember member);
constexpr double usualTimeoutSeconds = 30;

/// `file` is where a command that is written out saves the trace.
Setting traceSetting(SettingMember member, const QString& file, const QString& hint);

/// `noIndex` says what the job does without one.
Setting gpuSetting(SettingMember member, const QString& noIndex, Setting::Place place);

/// For a job that only a GPU can do.
template <typename Settings>
SettingMember gpuIndexMember(std::optional<int> Settings::* index)
{
    return {[index](const void* settings, const ValueType& /*type*/) {
                return DeviceChoice{DeviceChoice::Kind::Gpu, static_cast<const Settings*>(settings)->*index}
                    .toJson();
            },
            [index](void* settings, const ValueType& /*type*/, const QJsonValue& json) {
                static_cast<Settings*>(settings)->*index = DeviceChoice::fromJson(json).gpuIndex;
            }};
}

} // namespace warpbench
