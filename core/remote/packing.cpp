#include "core/remote/packing.h"

#include "core/base/json.h"
#include "core/base/output_file.h"
#include "core/base/units.h"
#include "core/input/checksum.h"
#include "core/input/raw_input.h"
#include "core/kinds/kinds.h"
#include "core/output/destination.h"
#include "core/remote/agent/cache.h"
#include "core/remote/connection.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace warpbench::remote {
namespace {

class Packer {
public:
    Packer(Connection& connection, const JobContext& context) : m_connection(connection), m_context(context)
    {
    }

    void addData(const QString& word)
    {
        if (const QString path = localPathOf(word); !path.isEmpty())
            addLocal(word, path, {});
        else
            m_remoteWords << word;
    }

    void addProgram(const QString& word)
    {
        if (word.startsWith(localMark))
            addLocal(word, word.sliced(localMark.size()), localMark);
        else if (word.startsWith(remoteMark))
            m_remoteWords << word;
    }

    /// Returns the path of the output that stays on the target, if there is one.
    QString locate(const QString& remoteOutput, bool isForced)
    {
        QJsonArray paths;
        for (const QString& word : m_remoteWords)
            paths << unmarked(word, remoteMark);
        const QJsonObject answer =
            m_connection.ask("locate", {{"inputs", paths}, {"output", remoteOutput}, {"force", isForced}});
        const QString machine = m_connection.target().name();
        for (qsizetype index = 0; const QString& word : m_remoteWords) {
            const QJsonValue found = answer["inputs"][index++];
            const QString path = found["path"].toString();
            const bool isMarked = word.startsWith(remoteMark);
            if (!found["exists"].toBool())
                throw InputError(isMarked
                                     ? QString("%1 has no file %2.").arg(machine, path)
                                     : QString("There is no file %1, here or on %2.").arg(word, machine));
            if (!isMarked)
                m_context.notify(
                    {false,
                     QString("%1 is not on this computer, so %2 is read on %3.").arg(word, path, machine)});
            place(word, path, remoteMark + path);
        }
        return answer["output"].toString();
    }

    void sendMissing()
    {
        QJsonArray labels;
        for (const LocalFile& file : m_localFiles)
            labels << file.label;
        const QJsonArray held = m_connection.ask("find", {{"files", labels}})["paths"].toArray();
        QSet<QString> sentKeys;
        for (qsizetype index = 0; const LocalFile& file : m_localFiles) {
            QString path = held[index++].toString();
            if (path.isEmpty() && sentKeys.contains(file.label["key"].toString()))
                path = m_connection.ask("find", {{"files", QJsonArray{file.label}}})
                           .value("paths")[0]
                           .toString();
            if (path.isEmpty())
                path = send(file);
            sentKeys << file.label["key"].toString();
            place(file.word, path, file.kept);
        }
    }

    QStringList localPaths() const
    {
        QStringList paths;
        for (const LocalFile& file : m_localFiles)
            paths << (file.word == "-" ? file.word : file.path);
        return paths;
    }

    QString pathThere(const QString& word) const { return m_places.value(word, word); }
    const QJsonObject& keptPaths() const { return m_kept; }

private:
    struct LocalFile {
        QString word;
        QString kept;
        QString path;
        QJsonObject label;
    };

    void place(const QString& word, const QString& path, const QString& kept)
    {
        m_places[word] = path;
        m_kept[path] = kept;
    }

    /// A pipe can be read only once, so it is copied as it is summed.
    void addLocal(const QString& word, const QString& path, QLatin1StringView mark)
    {
        const QFileInfo file(path);
        const bool isStandard = path == "-";
        const QString name = isStandard ? "standard input" : file.fileName();
        const QString copyPath =
            !isStandard && file.isFile() ? "" : m_copies.filePath(QString::number(m_localFiles.size()));
        const auto copy = copyPath.isEmpty() ? nullptr : std::make_unique<OutputFile>(copyPath);
        m_context.progress({"Read " + name, std::nullopt});
        RawInput input(path);
        Checksum checksum;
        qint64 size = 0;
        std::vector<char> bytes(1 << 20);
        while (const std::size_t count = input.readSome(bytes, m_context.stop)) {
            throwIfStopped(m_context.stop);
            checksum.add(std::span(bytes).first(count));
            size += static_cast<qint64>(count);
            if (copy)
                copy->write({bytes.data(), count});
        }
        if (!input.problem().isEmpty())
            throw InputError(QString("Cannot send %1: %2.").arg(path, input.problem()));
        if (copy)
            copy->commit();
        m_localFiles << LocalFile{word,
                                  isStandard ? path : mark + file.absoluteFilePath(),
                                  copy ? copyPath : path,
                                  {{"key", contentKey(checksum, size)}, {"name", name}}};
    }

    QString send(const LocalFile& local)
    {
        QFile file(local.path);
        if (!file.open(QIODevice::ReadOnly))
            throw InputError(QString("Cannot send %1: %2.").arg(local.path, file.errorString()));
        const QString phase =
            QString("Send %1 (%2) to %3")
                .arg(local.label["name"].toString(), formatBytes(static_cast<std::uint64_t>(file.size())),
                     m_connection.target().name());
        return m_connection.send("store", local.label, file, phase)["path"].toString();
    }

    Connection& m_connection;
    const JobContext& m_context;
    QTemporaryDir m_copies;
    QList<LocalFile> m_localFiles;
    QStringList m_remoteWords;
    QHash<QString, QString> m_places;
    QJsonObject m_kept;
};

} // namespace

Packed pack(const Request& request, Connection& connection, const JobContext& context)
{
    const JobProfile profile = profileOf(request);
    Packer packer(connection, context);
    for (const QString& word : JobProfile::wordsIn(request.settings, profile.inputKeys))
        packer.addData(word);
    for (const QString& word : JobProfile::wordsIn(request.settings, profile.programKeys))
        packer.addProgram(word);

    Packed packed{request, {}, {}};
    const QString output = request.settings[profile.outputKey].toString();
    const bool staysThere = output.startsWith(remoteMark);
    if (!output.isEmpty() && !staysThere) {
        packed.outputPath = unmarked(output, localMark);
        if (packed.outputPath != "-") {
            Destination{packed.outputPath, packer.localPaths(), {}, profile.isForced}.require(profile.output);
            packed.outputPath = QFileInfo(packed.outputPath).absoluteFilePath();
        }
    }
    const QString outputThere =
        packer.locate(staysThere ? output.sliced(remoteMark.size()) : "", profile.isForced);
    packer.sendMissing();

    QJsonObject& settings = packed.request.settings;
    for (const QString& key : profile.inputKeys + profile.programKeys) {
        if (settings.contains(key))
            settings[key] =
                withStrings(settings.value(key), [&](const QString& /*key*/, const QString& word) {
                    return packer.pathThere(word);
                });
    }
    packed.mapping.paths = packer.keptPaths();
    if (!output.isEmpty()) {
        settings[profile.outputKey] = outputThere;
        packed.mapping.restored[profile.outputKey] = staysThere ? remoteMark + outputThere : output;
    }
    for (auto extra = profile.extras.begin(); extra != profile.extras.end(); ++extra) {
        settings[extra.key()] = *extra;
        packed.mapping.restored[extra.key()] = QJsonValue();
    }
    return packed;
}

} // namespace warpbench::remote
