#include "core/base/secrets.h"
#include "core/base/units.h"
#include "core/project/project.h"
#include "core/report/comparison.h"
#include "core/variants/describe.h"
#include "core/variants/tables.h"

#include <QSet>

namespace warpbench::variants {
namespace {

/// One run's variants that have a genotype, and where it could have called any.
class Side {
public:
    explicit Side(const DigestedRun& run) : Side(Project::open(run.projectPath), run.run) {}

    /// What this has and the other has not. Returns how many of them lie where the other could not tell.
    std::uint64_t listOwn(const Side& other, const QString& group, QList<Trait>& traits,
                          std::uint64_t& count) const
    {
        constexpr qsizetype mostListed = 1000;
        std::uint64_t unseen = 0;
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            const QStringList columns = m_rows.columnsOf(row);
            if (std::ranges::all_of(keysOf(columns),
                                    [&](std::size_t key) { return other.m_keys.contains(key); }))
                continue;
            if (!other.isCallable(columns.value(0), columns.value(1).toUInt())) {
                ++unseen;
            } else if (++count; traits.size() < mostListed) {
                const QStringList cells = m_rows.cellsOf(row);
                traits << Trait{
                    group, maskSecrets(cells[0] + ':' + formatCount(cells[1].toUInt())),
                    maskSecrets(joinedParts({elided(cells[2], 40), cells[5], termInWords(cells[4]), cells[6]},
                                            ", "))};
            }
        }
        return unseen;
    }

private:
    Side(const Project& project, const Run& run) : m_rows(Rows::Sort::Variants, project, run, {})
    {
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            for (const std::size_t key : keysOf(m_rows.columnsOf(row)))
                m_keys << key;
        }
        for (const QString& line :
             QString::fromUtf8(loadText(project, run, series::callable, {})).split('\n')) {
            const QStringList columns = line.split('\t');
            m_callable[columns[0]][columns.value(2).toUInt()] = columns.value(1).toUInt();
        }
    }

    /// One for each allele. A symbolic one is known by its end too.
    static std::vector<std::size_t> keysOf(const QStringList& columns)
    {
        std::vector<std::size_t> keys;
        for (const QString& allele : columns.value(6) == "PASS" ? columns.value(4).split(',') : QStringList())
            keys.push_back(
                qHashMulti(0, columns.value(0), columns.value(1), columns.value(3), allele,
                           allele.startsWith('<') ? columns.value(7).section(';', 2, 2) : QString()));
        return keys;
    }

    bool isCallable(const QString& record, std::uint32_t position) const
    {
        const QMap<std::uint32_t, std::uint32_t> beginsByEnd = m_callable.value(record);
        const auto range = beginsByEnd.lowerBound(position);
        return range != beginsByEnd.end() && range.value() < position;
    }

    Rows m_rows;
    QSet<std::size_t> m_keys;
    QHash<QString, QMap<std::uint32_t, std::uint32_t>> m_callable;
};

bool hasTables(const DigestedRun& run)
{
    return !run.projectPath.isEmpty() && decode<Calls>(run.run.result["variants"]).hasTables;
}

} // namespace

std::optional<Contrast> contrast(const DigestedRun& before, const DigestedRun& after)
{
    if (!hasTables(before) || !hasTables(after))
        return std::nullopt;
    const auto referenceOf = [](const Run& run) {
        const QJsonValue reference = run.result["reference"];
        return std::pair(reference["bases"].toInteger(), reference["records"].toInteger());
    };
    if (referenceOf(before.run) != referenceOf(after.run))
        return Contrast{
            {Verdict::Tone::Open, "The references differ", "So the runs' variants cannot be compared."},
            {},
            {}};
    const Side earlier(before);
    const Side later(after);
    Contrast found;
    std::uint64_t gained = 0;
    std::uint64_t lost = 0;
    const std::uint64_t unseen = later.listOwn(earlier, "Gained", found.gained, gained) +
                                 earlier.listOwn(later, "Lost", found.lost, lost);
    QStringList reasons{"Only places that both runs could call are compared."};
    if (unseen > 0)
        reasons << formatCount(unseen, "more variant lies", "more variants lie") +
                       " where only one run could call variants.";
    if (std::cmp_less(found.gained.size() + found.lost.size(), gained + lost))
        reasons << "The first 1,000 of each are listed.";
    found.verdict = {Verdict::Tone::Neutral,
                     gained + lost == 0
                         ? "No variant was gained or lost"
                         : QString("%1 gained, and %2 lost")
                               .arg(formatCount(gained, "variant", "variants"), formatCount(lost)),
                     reasons.join(' ')};
    return found;
}

} // namespace warpbench::variants
