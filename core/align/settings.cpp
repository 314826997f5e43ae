#include "core/align/settings.h"

#include "core/base/error.h"

#include <QJsonArray>

#include <array>

namespace warpbench::align {
namespace {

constexpr std::array modeNames{"maxmatch", "mumreference", "mum"};
constexpr std::array strandNames{"forward", "reverse", "both"};
constexpr std::array formatNames{"mummer", "paf"};

template <typename Enum, std::size_t Count>
const char* nameOf(Enum value, const std::array<const char*, Count>& names)
{
    return names.at(static_cast<std::size_t>(value));
}

template <typename Enum, std::size_t Count>
Enum fromName(const QJsonValue& name, const std::array<const char*, Count>& names, Enum fallback)
{
    if (name.isUndefined())
        return fallback;
    const auto found = std::find(names.begin(), names.end(), name.toString());
    if (found == names.end())
        throw Error(ErrorCode::Usage, QString("'%1' is not a setting of an alignment.").arg(name.toString()));
    return static_cast<Enum>(found - names.begin());
}

} // namespace

QJsonObject Settings::toJson() const
{
    return {{"reference", referencePath},
            {"queries", QJsonArray::fromStringList(queryPaths)},
            {"mode", nameOf(match.mode, modeNames)},
            {"min_length", qint64{match.minLength}},
            {"strands", nameOf(match.strands, strandNames)},
            {"only_acgt", match.onlyAcgt},
            {"format", nameOf(format.format, formatNames)},
            {"forward_positions", format.forwardPositions},
            {"always_names", format.alwaysNames},
            {"query_lengths", format.queryLengths},
            {"matched_text", format.matchedText},
            {"output", outputPath},
            {"device", device.toString()},
            {"compare_devices", compareDevices},
            {"gpu_memory_bytes", static_cast<qint64>(gpuMemoryBytes)},
            {"threads", threads},
            {"trace", isTraced}};
}

Settings Settings::fromJson(const QJsonObject& json)
{
    Settings settings;
    settings.referencePath = json["reference"].toString();
    for (const QJsonValue path : json["queries"].toArray())
        settings.queryPaths << path.toString();
    MatchOptions& match = settings.match;
    match.mode = fromName(json["mode"], modeNames, match.mode);
    match.minLength =
        static_cast<std::uint32_t>(std::max(0, json["min_length"].toInt(static_cast<int>(match.minLength))));
    match.strands = fromName(json["strands"], strandNames, match.strands);
    match.onlyAcgt = json["only_acgt"].toBool();
    settings.format = {fromName(json["format"], formatNames, OutputFormat::Mummer),
                       json["forward_positions"].toBool(), json["always_names"].toBool(),
                       json["query_lengths"].toBool(), json["matched_text"].toBool()};
    settings.outputPath = json["output"].toString();
    settings.device = DeviceChoice::parse(json["device"].toString("auto"));
    settings.compareDevices = json["compare_devices"].toBool();
    settings.gpuMemoryBytes =
        static_cast<std::uint64_t>(std::max<qint64>(0, json["gpu_memory_bytes"].toInteger()));
    settings.threads = json["threads"].toInt();
    settings.isTraced = json["trace"].toBool();

    if (settings.referencePath.isEmpty() || settings.queryPaths.isEmpty() || match.minLength == 0)
        throw Error(ErrorCode::Usage,
                    "An alignment needs a reference, a query and a shortest match of at least 1.");
    return settings;
}

OutputFormat formatForName(const QString& path)
{
    return path.endsWith(".paf", Qt::CaseInsensitive) ? OutputFormat::Paf : OutputFormat::Mummer;
}

QString mummerFlags(const Settings& settings)
{
    const MatchOptions& match = settings.match;
    const FormatOptions& format = settings.format;
    QString flags = QString("-%1 -l %2").arg(nameOf(match.mode, modeNames)).arg(match.minLength);
    for (const auto& [isSet, flag] :
         {std::pair{match.strands == Strands::Both, " -b"},
          std::pair{match.strands == Strands::Reverse, " -r"}, std::pair{format.forwardPositions, " -c"},
          std::pair{match.onlyAcgt, " -n"}, std::pair{format.alwaysNames, " -F"},
          std::pair{format.queryLengths, " -L"}, std::pair{format.matchedText, " -s"}}) {
        if (isSet)
            flags += flag;
    }
    return flags;
}

} // namespace warpbench::align
