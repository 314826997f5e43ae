#include "core/identity/result.h"

#include "core/base/json.h"
#include "core/identity/genome_files.h"
#include "core/project/block_codec.h"

#include <QJsonDocument>

#include <cmath>
#include <cstring>

namespace warpbench::identity {
namespace {

Result resultIn(const QJsonObject& bulk)
{
    Result result{
        decode<QList<Member>>(bulk["genomes"]), {}, decode<QList<Result::LeftOut>>(bulk["left_out"])};
    for (const QJsonValue block : bulk["pairs"].toArray()) {
        const QByteArray bytes = decodeBytes(QByteArray::fromHex(block["hex"].toString().toLatin1()));
        const std::size_t first = result.pairs.size();
        result.pairs.resize(first + static_cast<std::size_t>(bytes.size()) / sizeof(Pair));
        std::memcpy(result.pairs.data() + first, bytes.constData(),
                    (result.pairs.size() - first) * sizeof(Pair));
    }
    requireIntact(std::ranges::is_sorted(result.pairs, {}, &Pair::key) && result.count() <= mostGenomes &&
                  std::ranges::is_partitioned(result.genomes, std::logical_not(), &Member::isAgainst) &&
                  std::ranges::all_of(result.pairs,
                                      [&](const Pair& pair) { return pair.key().second < result.count(); }));
    return result;
}

} // namespace

/// Rounded down, so that only the same is 100.
QString Likeness::identityText() const
{
    return identity ? QString::number(std::floor(*identity * 1e4) / 1e4, 'f', 4) : "NA";
}

QString Likeness::note() const
{
    if (!identity)
        return "below_floor";
    return hasSmallShare() ? "small_share" : "";
}

Result Result::of(const Run& run)
{
    return resultIn(run.bulk);
}

QJsonObject Result::bulk() const
{
    constexpr std::size_t blockPairs = 1 << 18;
    QJsonArray blocks;
    for (std::size_t first = 0; first < pairs.size(); first += blockPairs) {
        const QByteArrayView bytes(
            reinterpret_cast<const char*>(&pairs[first]),
            static_cast<qsizetype>(std::min(blockPairs, pairs.size() - first) * sizeof(Pair)));
        blocks << QJsonObject{{"hex", QString::fromLatin1(encodeBytes(bytes).toHex())}};
    }
    return {{"method", methodVersion},
            {"genomes", encode(genomes)},
            {"pairs", blocks},
            {"left_out", encode(leftOut)}};
}

QString Result::packed(const Run& run)
{
    return run.bulk["method"] == methodVersion ? QString::fromUtf8(compactText(run.bulk)) : QString();
}

KnownPairs Result::unpacked(const QString& text)
{
    const Result earlier = resultIn(QJsonDocument::fromJson(text.toUtf8()).object());
    std::vector<quint64> hashes;
    std::ranges::transform(earlier.genomes, std::back_inserter(hashes),
                           [](const Member& member) { return member.hash.toULongLong(nullptr, 16); });
    KnownPairs known;
    for (const Pair& pair : earlier.pairs)
        known[{hashes[pair.query], hashes[pair.reference]}] = pair.tally;
    return known;
}

QStringList Result::labels() const
{
    QStringList names;
    std::ranges::transform(genomes, std::back_inserter(names), &Member::name);
    return labelsOf(names);
}

Likeness Result::likeness(const Pair& pair, int a) const
{
    const Tally& tally = pair.tally;
    const auto shareOf = [this](uint32_t bases, int genome) {
        return std::min(100.0,
                        100.0 * bases / static_cast<double>(std::max<quint64>(1, genomes[genome].bases)));
    };
    Likeness likeness{tally.identity(), shareOf(tally.queryBases, pair.query),
                      shareOf(tally.referenceBases, pair.reference), tally.mismatches};
    if (a != pair.query)
        std::swap(likeness.aAligned, likeness.bAligned);
    return likeness.identity < floorIdentity ? Likeness() : likeness;
}

Likeness Result::likeness(int a, int b) const
{
    const std::pair<int, int> key = std::minmax({a, b});
    const auto pair = std::ranges::lower_bound(pairs, key, {}, &Pair::key);
    if (a == b)
        return {100, 100, 100, 0};
    return pair != pairs.end() && pair->key() == key ? likeness(*pair, a) : Likeness();
}

void Result::forEachPair(const std::function<void(int, int, const Likeness&)>& visit) const
{
    const int queries = queryCount();
    for (int a = 0; a < queries; ++a) {
        for (int b = isAllAgainstAll() ? a + 1 : queries; b < count(); ++b)
            visit(a, b, likeness(a, b));
    }
}

} // namespace warpbench::identity
