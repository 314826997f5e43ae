#include "core/project/block_codec.h"
#include "core/project/project.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;

namespace {

Run sampleRun()
{
    Run run;
    run.name = "O'Brien\"); DROP TABLE runs; -- é";
    run.started = QDateTime::fromMSecsSinceEpoch(1'700'000'000'123);
    run.seconds = 1.5;
    run.request = {"kind", {{"setting", 1}}};
    run.environment = {{"system", "x"}};
    run.inputs = {{"/a b", 5'000'000'000, "xxh3:1"}};
    run.notices = {{true, "careful"}};
    run.result = {{"answer", 42}};
    return run;
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void aRunComesBackWhole()
    {
        const Scratch scratch;
        BlockSpool spool;
        spool.add("a", "first");
        spool.add("b", "other");
        spool.add("a", QByteArray("sec\0nd", 6));
        Run run = sampleRun();
        Project::openOrCreate(scratch.path("p")).addRun(run, BlockSpool());
        run.id = Project::openOrCreate(scratch.path("p")).addRun(run, spool);
        Project::open(scratch.path("p")).saveCopy(scratch.path("copy"));

        const Project project = Project::open(scratch.path("copy"));
        QCOMPARE(project.runs().size(), 2);
        QCOMPARE(project.run(2).toJson(), run.toJson());
        QCOMPARE(project.blocks(2, "a"), (QByteArrayList{"first", QByteArray("sec\0nd", 6)}));
        QVERIFY(project.blocks(1, "a").isEmpty());
        VERIFY_CONTAINS(messageFrom([&] { project.run(3); }), "has no run 3");
    }

    void aCancelledSaveLeavesNoPartOfTheRun()
    {
        const Scratch scratch;
        BlockSpool spool;
        spool.add("a", "block");
        const std::stop_source stop;
        stop.request_stop();
        Project project = Project::openOrCreate(scratch.path("p"));
        QVERIFY_THROWS_EXCEPTION(Cancelled, project.addRun(sampleRun(), spool, stop.get_token()));
        QVERIFY(project.runs().isEmpty());
    }

    void otherFilesAreRefusedAndLeftAlone()
    {
        const Scratch scratch;
        Database(scratch.path("foreign"), Database::Mode::Create).execute("CREATE TABLE theirs (x)");
        Project::openOrCreate(scratch.path("newer"));
        Database(scratch.path("newer"), Database::Mode::Existing).execute("PRAGMA user_version = 3");
        Project::openOrCreate(scratch.path("whole"));
        scratch.write("start", readFile(scratch.path("whole")).first(200) + QByteArray(9000, 'x'));
        scratch.write("text", ">r\nACGT\n");
        scratch.write("byte", "x");
        // Another program's log, which opening the database would play back into it.
        Database logging(scratch.path("logging"), Database::Mode::Create);
        logging.execute("PRAGMA journal_mode = WAL");
        logging.execute("CREATE TABLE theirs (x)");
        scratch.write("logged", readFile(scratch.path("logging")));
        scratch.write("logged-wal", readFile(scratch.path("logging-wal")));

        for (const auto& [name, cause] : {std::pair{"foreign", " is not a Warpbench project"},
                                          {"text", " is not a Warpbench project"},
                                          {"byte", " is not a Warpbench project"},
                                          {"newer", " was saved by a newer"},
                                          {"logged", " is not a Warpbench project"},
                                          {"start", " is damaged"}}) {
            const QString path = scratch.path(name);
            const QByteArray before = readFile(path);
            VERIFY_CONTAINS(name + messageFrom([&] { Project::openOrCreate(path); }), path + cause);
            QVERIFY(readFile(path) == before);
        }
        VERIFY_CONTAINS(messageFrom([&] { Project::open(scratch.path("absent")); }), "no such file");
    }

    void whatCouldNotBeOpenedIsNotSaved()
    {
        const Scratch scratch;
        Project project = Project::openOrCreate(scratch.path("p"));
        project.addRun(sampleRun(), BlockSpool());
        QJsonArray crowd;
        for (int index = 0; index <= 2'000'000; ++index)
            crowd << QJsonArray();
        for (QJsonObject Run::* part : {&Run::result, &Run::bulk}) {
            Run run = sampleRun();
            (run.*part)["crowd"] = crowd;
            VERIFY_CONTAINS(messageFrom([&] { project.addRun(run, BlockSpool()); }), "too large");
        }
        QCOMPARE(project.runs().size(), 1);
    }

    void columnsSurviveEncoding()
    {
        for (const std::size_t size : {0, 1, 1000}) {
            std::vector<std::uint32_t> values(size);
            std::ranges::generate(values, std::mt19937(size));
            const QByteArray block = encodeColumn(values);
            QCOMPARE(columnSize(block), size);
            QVERIFY(decodeColumn(block) == values);
        }
    }

    void aDamagedBlockIsNeverMisread()
    {
        const std::vector<std::uint32_t> values{5, 900, 70'000, 3};
        const QByteArray block = encodeColumn(values);
        for (qsizetype index = 0; index < block.size(); ++index) {
            QByteArray damaged = block;
            damaged[index] = static_cast<char>(damaged[index] ^ 0x55);
            std::vector<std::uint32_t> decoded;
            QVERIFY(errorFrom([&] { decoded = decodeColumn(damaged); }) || decoded == values);
        }
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "tst_project.moc"
