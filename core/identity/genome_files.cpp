#include "core/identity/genome_files.h"

#include "core/base/units.h"
#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/annotation.h"
#include "core/genome/sequence/file_suffix.h"
#include "core/genome/sequence/sequence_reader.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace warpbench::identity {
namespace {

/// Prokka's and Bakta's have the sequence after the genes. NCBI's have none.
bool isGffWithoutSequence(const QString& path, const std::stop_token& stop)
try {
    static const QRegularExpression gff(R"(\.gff3?(\.\w+)?\z)", QRegularExpression::CaseInsensitiveOption);
    if (!path.contains(gff))
        return false;
    BulkVector<char> text;
    for (TextSource source(path, false, stop); source.read(text, 1 << 20); text = {text.back()}) {
        if (QByteArrayView(text).contains("\n>"))
            return false;
    }
    return true;
} catch (const Error&) {
    return false; // The job will say what is wrong with it.
}

/// A file with a genome's name is taken whatever it holds, so that a damaged one is missed by nobody.
QStringList genomesUnder(const QDir& folder, const JobContext& context)
{
    // NCBI's downloads have these beside each genome.
    static const QRegularExpression genes(
        R"((\.(faa|ffn|frn)|(\bcds|\brna|_cds|_rna)(_from_genomic)?\.fna)(\.gz)?\z)");
    QStringList found;
    QStringList others;
    for (QDirIterator entry(folder.path(), QDir::Files | QDir::System,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         entry.hasNext() && found.size() <= mostGenomes;) {
        throwIfStopped(context.stop);
        const QString path = entry.next();
        const bool isGenome =
            !path.contains(genes) && !isGffWithoutSequence(path, context.stop) &&
            (path.contains(genome::sequenceSuffix()) || contentOf(path) == Content::Sequences);
        (isGenome ? found : others) << folder.relativeFilePath(path);
    }
    if (found.isEmpty())
        throw InputError(QString("The folder %1 holds no genome.").arg(folder.path()));
    found.sort();
    others.sort();
    if (!others.isEmpty())
        context.notify(
            {false, QString("In %1, %2: %3")
                        .arg(folder.path(),
                             formatCount(others.size(), "file was skipped, because it is not a genome",
                                         "files were skipped, because they are not genomes"),
                             elided(others.join(", "), 200))});
    return found;
}

/// Nothing unless one of its first lines names a file. A path is from the list's folder, or else from the
/// current one.
QStringList pathsListedIn(const QString& path)
{
    constexpr qint64 mostBytes = 4 << 20;
    const QFileInfo file(path);
    if (!file.isFile() || file.size() > mostBytes || path.contains(genome::sequenceSuffix()) ||
        contentOf(path) != Content::Unknown)
        return {};
    BulkVector<char> text;
    for (TextSource source(path, false, {}); std::ssize(text) < mostBytes && source.read(text, 1 << 20);) {
    }
    if (QByteArrayView(text).contains('\0'))
        return {};
    QStringList paths;
    for (const QString& line : QString::fromUtf8(QByteArrayView(text)).split('\n')) {
        if (const QString name = line.trimmed().remove('"'); !name.isEmpty() && !name.startsWith('#'))
            paths << (file.dir().exists(name) ? QDir::cleanPath(file.dir().filePath(name)) : name);
    }
    return std::ranges::any_of(paths.mid(0, 10), [](const QString& one) { return QFileInfo(one).isFile(); })
               ? paths
               : QStringList();
}

/// Each with its name.
QList<std::pair<QString, QString>> filesOf(const QString& path, const QString& name,
                                           const JobContext& context)
{
    if (path == "-")
        return {{path, "standard input"}};
    QList<std::pair<QString, QString>> files;
    if (QFileInfo(path).isDir()) {
        for (const QString& inner : genomesUnder(QDir(QFileInfo(path).absoluteFilePath()), context))
            files.emplaceBack(QDir(path).filePath(inner), QDir(name).filePath(inner));
    }
    for (const QString& listed : pathsListedIn(path))
        files.emplaceBack(listed, listed);
    return files.isEmpty() ? QList{std::pair(path, name)} : files;
}

genome::SequenceReader::Options wholeGenome(const QString& path, const std::stop_token& stop)
{
    genome::SequenceReader::Options options;
    options.size = inspectInput(path).value_or(InputSize());
    options.batchBytes = SIZE_MAX;
    options.limits = {Genome::mostBases, Genome::mostBases};
    options.isOnlyDna = options.wantsChecksum = true;
    options.stop = stop;
    return options;
}

/// By their names. The genome's own file comes first, and then GFF, which names its records as FASTA does.
QStringList annotationsOf(const QFileInfo& file)
{
    static const QRegularExpression suffix(
        R"(\.(gff3?|gtf|gb|gbk|gbff|genbank|embl)(\.(b?gz|bz2|xz|zst))?\z)",
        QRegularExpression::CaseInsensitiveOption);
    const QStringList stems{file.fileName().remove(genome::sequenceSuffix()), "genomic"};
    QStringList names = file.dir().entryList(QDir::Files, QDir::Name).filter(suffix);
    names.removeIf([&](QString name) { return !stems.contains(name.remove(suffix)); });
    std::ranges::stable_sort(names, {}, [&](const QString& name) {
        return std::tuple(name != file.fileName(), !name.startsWith(stems.front()), !name.contains(".gff"));
    });
    for (QString& name : names)
        name = file.dir().filePath(name);
    return names;
}

} // namespace

void gatherGenomes(Settings& settings, const JobContext& context)
{
    const QStringList given = std::exchange(settings.names, {});
    const bool areNamed = given.size() == settings.allPaths().size();
    qsizetype place = 0;
    for (QStringList* paths : {&settings.genomePaths, &settings.againstPaths}) {
        QSet<QString> seen;
        for (const QString& word : std::exchange(*paths, {})) {
            for (const auto& [path, name] : filesOf(word, areNamed ? given[place++] : word, context)) {
                // On another machine, files with the same content are one file.
                const QString whole = path != "-" && QFileInfo::exists(path)
                                          ? QDir::cleanPath(QFileInfo(path).absoluteFilePath())
                                          : path;
                if (const QString key = areNamed ? name : whole; !seen.contains(key)) {
                    seen << key;
                    *paths << whole;
                    settings.names << name;
                }
            }
        }
    }
    if (settings.names.size() > mostGenomes)
        throw InputError(
            QString("There are more than %1 genomes, which is the limit.").arg(formatCount(mostGenomes)));
}

void addGenomes(Settings& settings, const Settings& other)
{
    const QSet<QString> names(settings.names.begin(), settings.names.end());
    const QStringList paths = other.allPaths();
    for (qsizetype place = 0; place < paths.size(); ++place) {
        const bool isAgainst = place >= other.genomePaths.size();
        QStringList& own = isAgainst ? settings.againstPaths : settings.genomePaths;
        if (own.contains(paths[place]))
            continue;
        // The same name may have been given in another folder.
        const QString name = other.names.value(place, paths[place]);
        settings.names.insert(isAgainst ? settings.names.size() : own.size(),
                              names.contains(name) ? paths[place] : name);
        own << paths[place];
    }
}

GenomeFile readGenome(const QString& path, const std::stop_token& stop)
{
    constexpr uint64_t fewestBases = 100;
    genome::SequenceReader reader(path, wholeGenome(path, stop));
    const genome::SequenceSet sequences = reader.next().value_or(genome::SequenceSet());
    if (sequences.hasQualities && sequences.records.count() >= genome::fewestReads)
        throw InputError("It holds reads, and not an assembly.");
    GenomeFile file{Genome::of(sequences), sequences.records.count(), reader.describe()};
    const uint64_t otherBases = sequences.records.totalLength() - file.genome.knownBases;
    if (otherBases > file.genome.knownBases &&
        otherBases - std::ranges::count(sequences.letters, 'N', genome::toUpper) > file.genome.knownBases)
        throw InputError("It is not DNA.");
    if (file.genome.knownBases < fewestBases)
        throw InputError(
            QString("It has only %1.").arg(formatCount(file.genome.knownBases, "known base", "known bases")));
    return file;
}

bool areFormsOfOneName(const QString& one, const QString& other)
{
    const QFileInfo first(QString(one).remove(genome::sequenceSuffix()));
    const QFileInfo second(QString(other).remove(genome::sequenceSuffix()));
    return first.path() == second.path() &&
           (first.fileName() == second.fileName() || second.fileName() == "genomic");
}

QString findGenes(const QString& path, const std::stop_token& stop)
{
    const QFileInfo file(path);
    const QStringList candidates = file.isFile() ? annotationsOf(file) : QStringList();
    if (candidates.isEmpty())
        return {};
    const genome::Reference reference(
        genome::SequenceReader(path, wholeGenome(path, stop)).next().value_or(genome::SequenceSet()), true,
        stop);
    JobContext context;
    context.stop = stop;
    const auto found = std::ranges::find_if(candidates, [&](const QString& candidate) {
        try {
            return !genome::Annotation(genome::AnnotationFile::read(candidate, context), reference, 0,
                                       context)
                        .genes()
                        .empty();
        } catch (const Error&) {
            return false; // Nobody chose it, so it must not keep the pair from opening.
        }
    });
    return found == candidates.end() ? QString() : *found;
}

QStringList labelsOf(const QStringList& paths)
{
    // At each depth, from the name without its extensions up to the whole path.
    const auto labelAt = [](const QString& path, int depth) {
        const QString plain = QDir::cleanPath(QDir::fromNativeSeparators(path));
        const QString bare = QString(plain).remove(genome::sequenceSuffix()).section('/', -depth);
        return depth > plain.count('/') + 1 || bare.isEmpty() ? plain : bare;
    };
    constexpr int deepest = 40;
    QStringList labels;
    std::ranges::transform(paths, std::back_inserter(labels),
                           [&](const QString& path) { return labelAt(path, 1); });
    for (int depth = 2; depth <= deepest; ++depth) {
        QHash<QString, int> counts;
        for (const QString& label : labels)
            ++counts[label];
        for (qsizetype place = 0; place < labels.size(); ++place)
            labels[place] = counts[labels[place]] > 1 ? labelAt(paths[place], depth) : labels[place];
    }
    return labels;
}

} // namespace warpbench::identity
