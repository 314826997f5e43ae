#include "core/job/device_choice.h"

#include "core/base/error.h"

namespace warpbench {

DeviceChoice DeviceChoice::parse(const QString& text)
{
    for (const Kind kind : {Kind::Auto, Kind::Cpu, Kind::Gpu}) {
        if (const DeviceChoice choice{kind, std::nullopt}; text.toLower() == choice.toString())
            return choice;
    }
    bool isNumber = false;
    const int index = text.toInt(&isNumber);
    if (!isNumber || index < 0)
        throw Error(ErrorCode::Usage,
                    QString("--device takes auto, cpu, gpu or a GPU's index, not '%1'.").arg(text));
    return {Kind::Gpu, index};
}

QString DeviceChoice::toString() const
{
    if (kind == Kind::Gpu)
        return gpuIndex ? QString::number(*gpuIndex) : "gpu";
    return kind == Kind::Cpu ? "cpu" : "auto";
}

} // namespace warpbench
