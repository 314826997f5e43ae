// Inputs past the limits of docs/limits.md, which are refused by name before they fill the memory.

#include "core/base/json.h"
#include "core/genome/sequence/annotation_parser.h"
#include "core/input/byte_source.h"
#include "core/map/map_job.h"
#include "core/project/block_codec.h"
#include "core/project/database.h"
#include "core/project/project.h"
#include "core/trace/exchange/import.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aPackedFileIsJudgedByItsStart()
    {
        const QString path = m_scratch.write("big.gz", gzipped(QByteArray(1 << 20, ' ')).repeated(200));
        std::vector<char> bytes(1 << 20);
        ByteSource within(path, {});
        within.setLimit(220 << 20);
        while (within.read(bytes) > 0) {
        }
        ByteSource past(path, {});
        past.setLimit(150 << 20);
        past.read(bytes);
        VERIFY_CONTAINS(messageFrom([&] { past.read(bytes); }),
                        "big.gz is too large: the limit is 150 MiB when decompressed");
    }

    void anEndlessLineIsJudgedByItsStart()
    {
        const std::string piece(1 << 19, 'A');
        const auto feed = [&](genome::AnnotationParser& parser) {
            for (int count = 0; count < 8; ++count)
                parser.parse(piece, "genes.gff");
        };
        genome::AnnotationParser noAnnotation;
        VERIFY_CONTAINS(messageFrom([&] { feed(noAnnotation); }), "genes.gff, line 1: a GFF or GTF row");

        genome::AnnotationParser withBases;
        withBases.parse("##gff-version 3\n>chr\n", "genes.gff");
        feed(withBases);
        VERIFY_CONTAINS(messageFrom([&] { withBases.parse("\n##gff-version 3\nno row\n", "genes.gff"); }),
                        "line 5");

        const QString paf =
            m_scratch.write("zeros.paf.gz", gzipped("q\t9\t0\t9\t+\tr\t9\t0\t9\t9\t9\t60\n") +
                                                gzipped(QByteArray(1 << 20, 0)).repeated(600));
        VERIFY_CONTAINS(messageFrom([&] { map::importAlignments(paf, {}); }),
                        "the limit is 512 MiB for one line");
    }

    void deepNestingIsSkippedOrRefused()
    {
        const QByteArray nest = QByteArray(100'000, '[') + QByteArray(100'000, ']');
        const QString trace = m_scratch.write(
            "t.json", R"([{"ph": "X", "cat": "kernel", "ts": 1, "dur": 1, "args": {"a": )" + nest + "}}]");
        QCOMPARE(jsonOf(runProgram({"trace", "summary", "--json", trace}))["kernels"], 1);
        VERIFY_CONTAINS(runProgram({"doctor", "--snapshot", m_scratch.write("s.json", nest)}).err,
                        "s.json is not a whole snapshot");
    }

    void aTraceOfTooManyEventsIsRefusedByItsStart()
    {
        const QByteArray kernel = R"({"ph": "X", "cat": "kernel", "ts": 1, "dur": 1},)";
        const QString path = m_scratch.write("t.json", '[' + kernel.repeated(100'000).chopped(1) + ']');
        QCOMPARE(trace::importChromeJson(path, {}, 101'000).trace.events.size(), 100'000U);
        // Were it read to its end, the damage there would be the complaint.
        m_scratch.write("t.json", '[' + kernel.repeated(100'000) + R"({"ph" "X"}])");
        VERIFY_CONTAINS(messageFrom([&] { trace::importChromeJson(path, {}, 90'000); }),
                        "t.json is too large: the limit is 90,000 events");
    }

    void anExportOfTooManyEventsIsRefused()
    {
        const QString path = m_scratch.path("t.sqlite");
        {
            Database database(path, Database::Mode::Create);
            database.execute("CREATE TABLE StringIds (id, value)");
            database.execute("CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT 1 AS start UNION SELECT 2");
            database.execute("CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT 1 AS start");
        }
        QCOMPARE(trace::importProfileDatabase(path, "t.sqlite", {}, 3).trace.events.size(), 3U);
        VERIFY_CONTAINS(messageFrom([&] { trace::importProfileDatabase(path, "t.sqlite", {}, 2); }),
                        "t.sqlite is too large: the limit is 2 events");
    }

    void bracketsInTextAreNotCountedAsParts()
    {
        const QJsonObject run{{"path", "C:\\"}, {"log", '"' + QString("[rank0] ").repeated(2'000'001)}};
        QVERIFY(parseObject(compactText(run)) == run);
    }

    void aSnapshotOfTooManyThingsIsRefused()
    {
        const QByteArray crowd =
            R"({"warpbench_snapshot": 1, "gpus": [)" + QByteArray("{},").repeated(1024) + "{}]}";
        VERIFY_CONTAINS(runProgram({"doctor", "--snapshot", m_scratch.write("s.json", crowd)}).err,
                        "s.json is too large");
    }

    void aProjectCannotAskForEndlessWork()
    {
        const auto changed = [&](const QByteArrayList& statements, const QVariantList& lastValues = {}) {
            const QString path = m_scratch.write("p.wbproj", readFile(everyKindPath()));
            Database database(path, Database::Mode::Existing);
            for (const QByteArray& sql : statements)
                database.execute(sql.constData(), sql == statements.back() ? lastValues : QVariantList());
            return path;
        };
        const QString endless =
            changed({"DROP TABLE runs", "CREATE VIEW runs AS WITH RECURSIVE r(id) AS (SELECT 1 UNION ALL "
                                        "SELECT id FROM r) SELECT id FROM r"});
        VERIFY_CONTAINS(runProgram({"runs", endless}).err, "p.wbproj");

        const QByteArray crowd = R"({"a":[)" + QByteArray("[],").repeated(2'000'000) + "0]}";
        const QString crowded = changed({"UPDATE blocks SET data = ? WHERE run = 9"}, {encodeBytes(crowd)});
        VERIFY_CONTAINS(runProgram({"runs", crowded, "9"}).err, "p.wbproj is damaged in run 9");

        // A frame's header alone, which says that it holds 256 MiB.
        BlockSpool spool = Project::open(everyKindPath()).spoolOf(4);
        for (int block = 0; block < 50'000; ++block)
            spool.add("text", QByteArray::fromHex("28b52ffda000000010"));
        const QString swollen = changed({});
        Project::open(swollen).addRun(Project::open(everyKindPath()).run(4), spool);
        VERIFY_CONTAINS(runProgram({"trace", "export", swollen, "--format", "csv", "-o", "-"}).err,
                        "p.wbproj is too large");
    }

private:
    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "tst_limits.moc"
