// No run that was reported as saved may be lost: not to a kill, a full disk or another writer.

#include "core/base/system.h"
#include "core/project/recovery.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

#include <sqlite3.h>
#ifdef Q_OS_WIN
#include <windows.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <random>
#include <thread>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr int killCount = isWindows ? 40 : 200; // Under Wine a program takes far longer to start.

/// A run's blocks follow from its name, so that any run can be checked by itself.
QByteArrayList blocksFor(const QString& name)
{
    const QByteArray block = name.toUtf8().repeated(2000);
    return {block, block, block};
}

template <typename Add>
qint64 addWith(const QString& name, const Add& add)
{
    Run run;
    run.name = name;
    run.request.kind = "test";
    run.bulk = {{"name", name}};
    BlockSpool spool;
    for (const QByteArray& block : blocksFor(name))
        spool.add("data", block);
    return add(run, spool);
}

qint64 add(const QString& path, const QString& name)
{
    return addWith(name, [&](const Run& run, const BlockSpool& spool) {
        return Project::openOrCreate(path).addRun(run, spool);
    });
}

/// The names of the runs that are whole. It throws for a damaged file.
QStringList wholeRuns(const QString& path)
{
    const Project project = Project::open(path);
    QStringList names;
    for (const Run& run : project.runs())
        names << (project.run(run.id).bulk["name"] == run.name &&
                          project.blocks(run.id, "data") == blocksFor(run.name)
                      ? run.name
                      : "part of a run");
    return names;
}

#ifdef Q_OS_UNIX
/// Makes every kind of change, and writes to `pipe` the name of each run that it means to keep.
[[noreturn]] void writeUntilKilled(const QString& path, const QString& prefix, int pipe)
{
    try {
        for (int count = 0;; ++count) {
            const QString name = QString("%1-%2").arg(prefix).arg(count);
            const qint64 id = add(path, name);
            if (const QByteArray line = name.toUtf8() + '\n';
                write(pipe, line.constData(), static_cast<std::size_t>(line.size())) < 0)
                _exit(1);
            Project::open(path).annotate(id, std::nullopt, "noted");
            Project::open(path).removeRuns({add(path, "passing")});
        }
    } catch (...) {
        _exit(1);
    }
}
#endif

/// While it lives, SQLite meets a full disk after so many writes, until that many more have failed.
class FillingDisk {
public:
    FillingDisk(int goodWrites, int badWrites)
    {
        good = goodWrites;
        bad = badWrites;
        for (const char* call : {"pwrite", "pwrite64", "WriteFile"})
            m_system->xSetSystemCall(m_system, call, reinterpret_cast<sqlite3_syscall_ptr>(write));
    }
    ~FillingDisk() { m_system->xSetSystemCall(m_system, nullptr, nullptr); }
    Q_DISABLE_COPY_MOVE(FillingDisk)

private:
    /// Writing over what a file holds takes no room.
#ifdef Q_OS_WIN
    static BOOL WINAPI write(HANDLE file, const void* bytes, DWORD count, DWORD* written, OVERLAPPED* place)
    {
        if (place->Offset + count <= GetFileSize(file, nullptr) || good-- > 0 || bad-- <= 0)
            return WriteFile(file, bytes, count, written, place);
        SetLastError(ERROR_DISK_FULL);
        return FALSE;
    }
#else
    static ssize_t write(int file, const void* bytes, std::size_t count, off_t offset)
    {
        if (offset + static_cast<off_t>(count) <= lseek(file, 0, SEEK_END) || good-- > 0 || bad-- <= 0)
            return pwrite(file, bytes, count, offset);
        errno = ENOSPC;
        return -1;
    }
#endif

    static inline int good = 0;
    static inline int bad = 0;
    sqlite3_vfs* m_system = sqlite3_vfs_find(nullptr);
};

} // namespace

class DurabilityTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_path = m_scratch->path("p.wbproj");
        qputenv("WARPBENCH_DATA", qPrintable(m_scratch->path("data")));
        qunsetenv("XDG_RUNTIME_DIR");
    }

#ifdef Q_OS_UNIX
    void aWriterKilledAtAnyMomentLosesNothing()
    {
        std::mt19937 random(1);
        QStringList reported;
        int killsInsideWrites = 0;
        for (int round = 0; round < killCount; ++round) {
            if (round % 20 == 0) { // Some kills fall in the making of a project.
                QFile::remove(m_path);
                QFile::remove(m_path + "-journal");
                reported.clear();
            }
            std::array<int, 2> ends{};
            QCOMPARE(pipe(ends.data()), 0);
            const pid_t writer = fork();
            if (writer == 0)
                writeUntilKilled(m_path, QString::number(round), ends[1]);
            close(ends[1]);
            std::this_thread::sleep_for(
                std::chrono::microseconds(random() % (round % 20 == 0 ? 3'000 : 25'000)));
            kill(writer, SIGKILL);
            int status = 0;
            waitpid(writer, &status, 0);
            QVERIFY(WIFSIGNALED(status));
            QFile names;
            QVERIFY(names.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle));
            reported << QString(names.readAll()).split('\n', Qt::SkipEmptyParts);
            killsInsideWrites += QFile::exists(m_path + "-journal") ? 1 : 0;

            const QStringList found = QFile::exists(m_path) ? wholeRuns(m_path) : QStringList();
            QVERIFY(!found.contains("part of a run"));
            for (const QString& name : reported)
                QVERIFY2(found.count(name) == 1, qPrintable(name));
        }
        qInfo("%d of %d kills fell inside a transaction", killsInsideWrites, killCount);
        QVERIFY(killsInsideWrites > 0);
    }
#endif

    /// The second of each pair is killed, while the first writes to the same project.
    void theProgramKilledBesideAnotherLosesNothing()
    {
        const QString genome = m_scratch->write("g.fa", ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n");
        const QStringList arguments{"align", "-C", "--json", "--project", m_path, genome, genome};
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(runProgram(arguments).exitCode, 0);
        const auto spanUs = static_cast<std::uint64_t>(2 * timer.nsecsElapsed() / 1000);

        std::mt19937_64 random(2);
        QList<QJsonObject> reported;
        for (int round = 0; round < killCount; ++round) {
            std::array<QProcess, 2> processes;
            for (QProcess& process : processes)
                startProgram(process, arguments);
            std::this_thread::sleep_for(std::chrono::microseconds(random() % spanUs));
            processes[1].kill();
            for (QProcess& process : processes) {
                const Outcome outcome = outcomeOf(process);
                QVERIFY2(outcome.exitCode == 0 || &process == &processes[1], qPrintable(outcome.err));
                if (const QJsonObject run = QJsonDocument::fromJson(outcome.out).object(); !run.isEmpty())
                    reported << run;
            }
        }
        QVERIFY(reported.size() >= killCount);
        const Project project = Project::open(m_path);
        for (const QJsonObject& run : reported)
            QCOMPARE(project.run(run["id"].toInteger()).toJson(), run);
        for (const Run& run : project.runs())
            QCOMPARE(project.blocks(run.id, "match.length"), project.blocks(1, "match.length"));
    }

    void threadsThatWriteLookAndCopyAtOnceLoseNothing()
    {
        constexpr int each = 25;
        const auto writeAs = [this](const QString& writer) {
            for (int count = 0; count < each; ++count) {
                add(m_path, writer + QString::number(count));
                if (Project::isAt(m_path))
                    Project::open(m_path).saveCopy(m_scratch->path(writer));
            }
        };
        {
            const std::jthread one(writeAs, "one");
            const std::jthread other(writeAs, "other");
        }
        QStringList names = wholeRuns(m_path);
        names.removeDuplicates();
        QCOMPARE(names.size(), 2 * each);
        QVERIFY(wholeRuns(m_scratch->path("one")).contains("one24"));
    }

    void aDiskThatFillsAtAnyWriteLosesNothing()
    {
        add(m_path, "old");
        const QByteArray before = readFile(m_path);
        const auto addOrRescueNew = [this] {
            addWith("the new one", [this](const Run& run, const BlockSpool& spool) {
                return addOrRescue(m_path, run, spool);
            });
        };
        int goodWrites = 0;
        for (;; ++goodWrites) {
            const FillingDisk disk(goodWrites, 1);
            const std::optional<Error> error = errorFrom(addOrRescueNew);
            if (!error)
                break;
            QCOMPARE(error->message(), "Cannot write " + m_path + ": the disk is full.");
            QVERIFY(readFile(m_path) == before);
            const QStringList rescued = abandonedFiles();
            QCOMPARE(rescued.size(), 1);
            VERIFY_CONTAINS(error->advice(), rescued.front());
            QCOMPARE(wholeRuns(rescued.front()), QStringList{"the new one"});
            discard(rescued);
        }
        QVERIFY(goodWrites > 10);
        QCOMPARE(wholeRuns(m_path), (QStringList{"old", "the new one"}));
    }

    void withEveryDiskFullTheOldRunsStayAndNoLitterDoes()
    {
        add(m_path, "old");
        {
            const FillingDisk disk(0, 1'000'000);
            const std::optional<Error> error = errorFrom([this] {
                addWith("new", [this](const Run& run, const BlockSpool& spool) {
                    return addOrRescue(m_path, run, spool);
                });
            });
            QVERIFY(error && error->message().contains("the disk is full") &&
                    error->advice().startsWith("Free some space"));
            QVERIFY(errorFrom([this] { Project::open(m_path).removeRuns({1}); }));
        }
        QCOMPARE(wholeRuns(m_path), QStringList{"old"});
        QCOMPARE(abandonedFiles(), QStringList());
    }

#ifdef Q_OS_UNIX
    /// A limit on the size of files stands in for the full disk.
    void theProgramSaysWhereARescuedRunIsAndHowToGetItBack()
    {
        for (int count = 0; count < 8; ++count)
            add(m_path, "a run of some size");
        const QString genome = m_scratch->write("g.fa", ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n");
        const Outcome outcome = runScript(
            R"(trap '' XFSZ; ulimit -f 200; "$0" align -C --project "$1" "$2" "$2")", {m_path, genome});
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(wholeRuns(m_path).size(), 8);
        QCOMPARE(runScript("\"$0\" " + outcome.err.section("\nwarpbench ", -1), {}).exitCode, 0);
        QCOMPARE(Project::open(m_path).run(9).result["matches"].toInt(), 1);
    }

    void onlyWhatACrashLeftUnsavedIsRecovered()
    {
        UntitledFile inUse;
        inUse.markWorthKeeping();
        add(inUse.path(), "in use");
        const pid_t window = fork();
        if (window == 0) {
            UntitledFile unsaved;
            UntitledFile example;
            const UntitledFile empty;
            unsaved.markWorthKeeping();
            add(unsaved.path(), "unsaved");
            add(example.path(), "example");
            _exit(0);
        }
        waitpid(window, nullptr, 0);

        recoverInto(m_path, abandonedFiles());
        QCOMPARE(wholeRuns(m_path), QStringList{"unsaved"});
        QCOMPARE(wholeRuns(inUse.path()), QStringList{"in use"});
        QCOMPARE(QFileInfo(inUse.path()).dir().entryList(QDir::Files).size(), 2); // It and its lock.
    }
#endif

private:
    std::unique_ptr<Scratch> m_scratch;
    QString m_path;
};

QTEST_GUILESS_MAIN(DurabilityTest)
#include "tst_durability.moc"
