#include "core/align/settings.h"

#include "core/base/error.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace warpbench::align {
namespace {

constexpr std::array modeNames{"maxmatch", "mumreference", "mum"};
constexpr std::array strandNames{"forward", "reverse", "both"};
constexpr std::array formatNames{"mummer", "paf", "delta", "sam"};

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

/// The whole numbers of a gapped job, by their key, which is also nucmer's flag.
constexpr std::array gappedNumbers{
    std::pair{"mincluster", &GappedOptions::minCluster}, std::pair{"maxgap", &GappedOptions::maxGap},
    std::pair{"diagdiff", &GappedOptions::diagonalSlack}, std::pair{"breaklen", &GappedOptions::breakLength},
    std::pair{"minalign", &GappedOptions::minAlignment}};

QJsonObject gappedToJson(const GappedOptions& gapped)
{
    QJsonObject json{{"diagfactor", gapped.diagonalShare},
                     {"extend", gapped.extends},
                     {"simplify", gapped.simplifies},
                     {"one_to_one", gapped.isOneToOne}};
    for (const auto& [key, number] : gappedNumbers)
        json[key] = qint64{gapped.*number};
    return json;
}

GappedOptions gappedFromJson(const QJsonValue& json)
{
    GappedOptions gapped;
    gapped.isOn = json.isObject();
    for (const auto& [key, number] : gappedNumbers)
        gapped.*number =
            static_cast<std::uint32_t>(std::max(0, json[key].toInt(static_cast<int>(gapped.*number))));
    gapped.diagonalShare = std::clamp(json["diagfactor"].toDouble(gapped.diagonalShare), 0.0, 1.0);
    gapped.extends = json["extend"].toBool(true);
    gapped.simplifies = json["simplify"].toBool(true);
    gapped.isOneToOne = json["one_to_one"].toBool();
    return gapped;
}

QString nucmerFlags(const Settings& settings)
{
    const GappedOptions& gapped = settings.gapped;
    const GappedOptions usual;
    QString flags = QString("--gapped --%1 -l %2")
                        .arg(nameOf(settings.match.mode, modeNames))
                        .arg(settings.match.minLength);
    for (const auto& [key, number] : gappedNumbers) {
        if (gapped.*number != usual.*number)
            flags += QString(" --%1 %2").arg(key).arg(gapped.*number);
    }
    if (gapped.diagonalShare != usual.diagonalShare)
        flags +=
            " --diagfactor " + QString::number(gapped.diagonalShare, 'g', QLocale::FloatingPointShortest);
    for (const auto& [isSet, flag] :
         {std::pair{settings.match.strands == Strands::Forward, " --forward"},
          std::pair{settings.match.strands == Strands::Reverse, " --reverse"},
          std::pair{!gapped.extends, " --noextend"}, std::pair{!gapped.simplifies, " --nosimplify"},
          std::pair{gapped.isOneToOne, " --one-to-one"}}) {
        if (isSet)
            flags += flag;
    }
    return flags;
}

void requireSense(const Settings& settings)
{
    if (settings.referencePath.isEmpty() || settings.queryPaths.isEmpty() || settings.match.minLength == 0)
        throw Error(ErrorCode::Usage,
                    "An alignment needs a reference, a query and a shortest match of at least 1.");
    const OutputFormat format = settings.format.format;
    if (settings.gapped.isOn && format == OutputFormat::Mummer)
        throw Error(ErrorCode::Usage, "Gapped alignments are written as delta, PAF or SAM.");
    if (!settings.gapped.isOn && format != OutputFormat::Mummer && format != OutputFormat::Paf)
        throw Error(ErrorCode::Usage, "Delta and SAM hold gapped alignments, so they need --gapped.");

    static const QRegularExpression gpuList("^(all|[0-9]{1,4}(,[0-9]{1,4})*|)$");
    if (QStringList indices = settings.gpus.split(',');
        !gpuList.match(settings.gpus).hasMatch() || indices.removeDuplicates() > 0)
        throw Error(
            ErrorCode::Usage,
            QString("--gpus takes all, or different indices such as 0,2, not '%1'.").arg(settings.gpus));
}

} // namespace

QJsonObject Settings::toJson() const
{
    QJsonObject json{{"reference", referencePath},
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
    if (gapped.isOn)
        json["gapped"] = gappedToJson(gapped);
    if (!gpus.isEmpty())
        json["gpus"] = gpus;
    if (isForced)
        json["force"] = true;
    return json;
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
    settings.gapped = gappedFromJson(json["gapped"]);
    match.onlyAcgt = json["only_acgt"].toBool() || settings.gapped.isOn;
    settings.format = {fromName(json["format"], formatNames, formatForName({}, settings.gapped.isOn)),
                       json["forward_positions"].toBool(), json["always_names"].toBool(),
                       json["query_lengths"].toBool(), json["matched_text"].toBool()};
    settings.outputPath = json["output"].toString();
    settings.isForced = json["force"].toBool();
    settings.device = DeviceChoice::parse(json["device"].toString("auto"));
    settings.gpus = json["gpus"].toString();
    settings.compareDevices = json["compare_devices"].toBool();
    settings.gpuMemoryBytes =
        static_cast<std::uint64_t>(std::max<qint64>(0, json["gpu_memory_bytes"].toInteger()));
    settings.threads = json["threads"].toInt();
    settings.isTraced = json["trace"].toBool();
    settings.deltaNames = json["delta_names"].toVariant().toStringList();
    requireSense(settings);
    return settings;
}

std::optional<OutputFormat> formatNamed(const QString& name)
{
    const auto found = std::ranges::find(formatNames, name.toLower());
    return found == formatNames.end() ? std::nullopt
                                      : std::optional(static_cast<OutputFormat>(found - formatNames.begin()));
}

OutputFormat formatForName(const QString& path, bool isGapped)
{
    return formatNamed(QFileInfo(path).suffix())
        .value_or(isGapped ? OutputFormat::Delta : OutputFormat::Mummer);
}

QString flagsLabel(const Settings& settings)
{
    return settings.gapped.isOn ? "Flags" : "MUMmer flags";
}

QString mummerFlags(const Settings& settings)
{
    if (settings.gapped.isOn)
        return nucmerFlags(settings);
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
