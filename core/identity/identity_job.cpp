#include "core/identity/identity_job.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/identity/align/sketch.h"
#include "core/identity/formats.h"
#include "core/identity/genome_files.h"
#include "core/identity/groups.h"
#include "core/identity/journal.h"
#include "core/project/project.h"

#include <QFileInfo>

#include <future>
#include <ranges>

namespace warpbench::identity {
namespace {

/// What a job did, beside its result.
struct Effort {
    qint64 alignedCount = 0;
    qint64 reusedCount = 0;
    QString device = "CPU";
    qint64 peakGpuBytes = 0;

    static void fields(auto& self, auto&& field)
    {
        field("aligned_pairs", self.alignedCount);
        field("reused_pairs", self.reusedCount);
        field("device", self.device);
        field("peak_gpu_bytes", self.peakGpuBytes);
    }
};

Run runOf(Settings settings, const Result& result, const Effort& effort)
{
    if (!settings.outputPath.isEmpty())
        write(result, settings.format, settings.destination());
    Run run;
    const int queries = result.queryCount();
    run.name = "Identity of " + formatCount(queries, "genome", "genomes") +
               (result.isAllAgainstAll() ? "" : " against " + formatCount(result.count() - queries));
    settings.earlier.clear();
    settings.parts.clear();
    run.request = {jobKind, settings.toJson()};
    run.bulk = result.bulk();
    run.result = encodeFields(effort);
    run.result["genome_count"] = result.count();
    run.result["left_out"] = encode(result.leftOut);
    QJsonArray groups;
    for (const Group& group :
         result.isAllAgainstAll() ? groupsOf(result, settings.threshold) : QList<Group>()) {
        QJsonArray members;
        for (const int member : group.members)
            members << result.genomes[member].name;
        groups << QJsonObject{{"representative", result.genomes[group.representative].name},
                              {"members", members}};
    }
    run.result["groups"] = groups;
    return run;
}

bool isAnotherForm(const Member& genome, const QList<Member>& withSameBases)
{
    return std::ranges::any_of(withSameBases, [&](const Member& earlier) {
        return earlier.isAgainst == genome.isAgainst && areFormsOfOneName(earlier.name, genome.name);
    });
}

class IdentityJob {
public:
    IdentityJob(const Settings& settings, const GpuAccess& gpu, const JobContext& context)
        : m_settings(settings), m_access(gpu), m_context(context)
    {
    }

    Run run()
    {
        std::future<void> starting = std::async(std::launch::async, [this] { startGpus(); });
        readAll();
        choosePairs();
        KnownPairs known = m_settings.earlier.isEmpty() ? KnownPairs() : Result::unpacked(m_settings.earlier);
        QSet<quint64> hashes;
        for (const Genome& genome : m_genomes)
            hashes << genome.hash;
        Journal journal(hashes, known);
        starting.get();
        alignAll(known, journal);
        Run run = runOf(m_settings, m_result, m_effort);
        run.inputs = m_inputs;
        run.environment = m_environment;
        journal.remove();
        return run;
    }

private:
    void startGpus()
    {
        constexpr double bytesWhileGpuStarts = 3e7; // That one thread aligns.
        const QStringList paths = m_settings.allPaths();
        double bytes = 0;
        for (const QString& path : paths)
            bytes += static_cast<double>(QFileInfo(path).size());
        const bool isTiny = bytes * static_cast<double>(m_settings.genomePaths.size()) / 2 <
                            bytesWhileGpuStarts * threadCount();
        PhaseLog log;
        for (const DeviceChoice& device : devicesFor(m_settings.device, m_settings.gpus, m_access))
            startGpu(device, isTiny, m_access, m_context, log,
                     [&] { m_gpus.push_back(m_access.open(device.gpuIndex, m_settings.gpuMemoryBytes)); });
    }

    /// The genomes are then in an order that does not depend on that of the files.
    void readAll()
    {
        struct Reading {
            Member member;
            GenomeFile file;
            Sketch sketch;
            QString problem;
        };
        const QStringList paths = m_settings.allPaths();
        std::vector<Reading> all(paths.size());
        std::atomic<qsizetype> doneCount = 0;
        parallelFor(all.size(), [&](std::size_t place) {
            auto& [member, file, sketch, problem] = all[place];
            const auto index = static_cast<qsizetype>(place);
            try {
                file = readGenome(paths[index], m_context.stop);
                sketch = sketchOf(file.genome);
            } catch (const Error& error) {
                problem = error.message();
            }
            member = {m_settings.names[index], QString::number(file.genome.hash, 16), file.genome.knownBases,
                      static_cast<int>(file.recordCount), index >= m_settings.genomePaths.size()};
            m_context.progress(
                {"Read the genomes", static_cast<double>(++doneCount) / static_cast<double>(paths.size())});
        });
        std::ranges::sort(
            all, {}, [](const Reading& one) { return std::pair(one.member.isAgainst, one.member.name); });
        QMultiHash<QString, Member> byHash;
        QStringList repeated;
        for (auto& [member, file, sketch, problem] : all) {
            if (!problem.isEmpty()) {
                m_result.leftOut << Result::LeftOut{member.name, problem};
                m_context.notify({true, QString("%1 is left out. %2").arg(member.name, problem)});
                continue;
            }
            if (all.size() > 2 && isAnotherForm(member, byHash.values(member.hash))) {
                repeated << member.name;
                continue;
            }
            byHash.insert(member.hash, member);
            m_result.genomes << member;
            m_inputs << file.input;
            m_genomes.push_back(std::move(file.genome));
            m_sketches.push_back(std::move(sketch));
        }
        if (!repeated.isEmpty())
            m_context.notify(
                {false,
                 QString("%1 the same genome as a file of the same name in another format, such as %2.")
                     .arg(formatCount(repeated.size(), "file was skipped, because it has",
                                      "files were skipped, because each has"),
                          QFileInfo(repeated.front()).fileName())});
        if (m_result.count() < 2 || m_result.queryCount() == 0 ||
            m_result.isAllAgainstAll() != m_settings.againstPaths.isEmpty())
            throw InputError("At least two genomes are needed for a comparison.",
                             "Each file counts as one genome, however many records it has.");
    }

    /// Jobs share the pairs out by their references, so that each is indexed once.
    bool isOurs(std::size_t reference) const
    {
        return m_settings.parts.isEmpty() || std::ranges::any_of(m_settings.parts, [&](const QString& part) {
                   return reference % std::max(1U, part.section('/', 1).toUInt()) ==
                          part.section('/', 0, 0).toUInt();
               });
    }

    void choosePairs()
    {
        m_context.progress({"Find the related pairs", std::nullopt});
        forEachRelatedPair(std::exchange(m_sketches, {}), [this](std::size_t query, std::size_t reference) {
            const auto isAgainst = [this](std::size_t genome) {
                return m_result.genomes[static_cast<qsizetype>(genome)].isAgainst;
            };
            if (m_genomes[query].isReferenceFor(m_genomes[reference]))
                std::swap(query, reference);
            if ((m_result.isAllAgainstAll() || isAgainst(query) != isAgainst(reference)) && isOurs(reference))
                m_result.pairs.push_back(
                    {static_cast<std::uint16_t>(query), static_cast<std::uint16_t>(reference), {}});
        });
        std::ranges::sort(m_result.pairs, {}, &Pair::key);
    }

    /// The pairs that are not known, by their reference. The longest lists come first.
    std::vector<std::vector<Pair*>> takeKnown(const KnownPairs& known)
    {
        std::vector<std::vector<Pair*>> lists(m_genomes.size());
        for (Pair& pair : m_result.pairs) {
            const auto found = known.find({m_genomes[pair.query].hash, m_genomes[pair.reference].hash});
            ++(found == known.end() ? m_effort.alignedCount : m_effort.reusedCount);
            if (found == known.end())
                lists[pair.reference].push_back(&pair);
            else
                pair.tally = found->second;
        }
        if (m_effort.reusedCount > 0)
            m_context.notify({false, QString("%1 reused from an earlier or interrupted run.")
                                         .arg(formatCount(m_effort.reusedCount, "pair is", "pairs are"))});
        std::erase_if(lists, [](const std::vector<Pair*>& list) { return list.empty(); });
        std::ranges::sort(lists, std::greater(), &std::vector<Pair*>::size);
        return lists;
    }

    void alignAll(const KnownPairs& known, Journal& journal)
    {
        constexpr std::size_t batchPairs = 64;
        const std::vector<std::vector<Pair*>> lists = takeKnown(known);
        const std::vector<PairAligner> aligners = alignersFor(lists);
        std::atomic<qint64> doneCount = 0;
        parallelFor(lists.size(), [&](std::size_t place) {
            throwIfStopped(m_context.stop);
            const SeedIndex index(m_genomes[lists[place].front()->reference]);
            for (std::span<Pair* const> rest = lists[place]; !rest.empty();) {
                const std::span<Pair* const> batch =
                    rest.first(std::min(rest.size(), m_gpus.empty() ? batchPairs / 4 : batchPairs));
                rest = rest.subspan(batch.size());
                std::vector<const Genome*> queries;
                std::ranges::transform(batch, std::back_inserter(queries),
                                       [this](const Pair* pair) { return &m_genomes[pair->query]; });
                for (std::size_t next = 0;
                     const Tally& tally : aligners[place % aligners.size()](index, queries, m_context.stop)) {
                    journal.add(queries[next]->hash, index.genome.hash, tally);
                    batch[next++]->tally = tally;
                }
                m_context.progress({"Align the pairs", static_cast<double>(doneCount += std::ssize(batch)) /
                                                           static_cast<double>(m_effort.alignedCount)});
            }
        });
        noteDevices();
    }

    std::vector<PairAligner> alignersFor(const std::vector<std::vector<Pair*>>& lists) const
    {
        std::vector<bool> isQuery(m_genomes.size());
        std::vector<const Genome*> queries;
        for (const Pair* pair : lists | std::views::join) {
            if (!isQuery[pair->query])
                queries.push_back(&m_genomes[pair->query]);
            isQuery[pair->query] = true;
        }
        std::vector<PairAligner> aligners;
        std::ranges::transform(m_gpus, std::back_inserter(aligners),
                               [&](const PairGpu& gpu) { return gpu.load(queries); });
        return aligners.empty() ? std::vector<PairAligner>{alignOnCpu} : aligners;
    }

    void noteDevices()
    {
        std::vector<genome::DeviceInfo> devices;
        std::ranges::transform(m_gpus, std::back_inserter(devices),
                               [](const PairGpu& gpu) { return gpu.info(); });
        if (devices.empty())
            return;
        const genome::DeviceInfo all = align::joined(devices);
        m_effort.device = all.name;
        m_effort.peakGpuBytes = static_cast<qint64>(all.peakGpuBytes);
        m_environment = all.versions;
    }

    const Settings& m_settings;
    const GpuAccess& m_access;
    const JobContext& m_context;
    std::vector<Genome> m_genomes;
    std::vector<Sketch> m_sketches;
    std::vector<PairGpu> m_gpus;
    QList<InputFile> m_inputs;
    QJsonObject m_environment;
    Result m_result;
    Effort m_effort;
};

} // namespace

Run runIdentity(Settings settings, const GpuAccess& gpu, const JobContext& context)
{
    setThreadCount(settings.threads);
    gatherGenomes(settings, context);
    if (!settings.outputPath.isEmpty())
        settings.destination().require(Content::Identities);
    return IdentityJob(settings, gpu, context).run();
}

std::optional<Run> join(const PartialResults& shares, const JobContext& /*context*/)
{
    Run first;
    Result whole;
    Effort effort;
    for (const QString& path : shares.projectPaths) {
        const Run run = Project::open(path).run(1);
        Result part = Result::of(run);
        const auto own = decode<Effort>(run.result);
        if (path != shares.projectPaths.front() && run.bulk["genomes"] != first.bulk["genomes"])
            throw JobError("The jobs did not all read the same genomes.",
                           "A file may have changed meanwhile.");
        part.pairs.insert(part.pairs.end(), whole.pairs.begin(), whole.pairs.end());
        whole = std::move(part);
        effort = {effort.alignedCount + own.alignedCount, effort.reusedCount + own.reusedCount, own.device,
                  std::max(effort.peakGpuBytes, own.peakGpuBytes)};
        if (run.seconds >= first.seconds)
            first = run;
    }
    std::ranges::sort(whole.pairs, {}, &Pair::key);
    const Run joined = runOf(Settings::fromJson(shares.request.settings), whole, effort);
    std::tie(first.request, first.result, first.bulk) = std::tie(joined.request, joined.result, joined.bulk);
    return first;
}

Settings continuationOf(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    settings.outputPath.clear();
    settings.isForced = false;
    settings.format = Settings::Format::Table;
    settings.earlier = Result::packed(run);
    return settings;
}

} // namespace warpbench::identity
