#include "core/doctor/binary/binary.h"
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/loader/search_order.h"
#include "core/doctor/log/log_reader.h"
#include "core/doctor/python/packages.h"
#include "core/project/project.h"
#include "tests/fuzz/target.h"
#include "tests/support/recorded.h"
#include "tests/support/traces.h"

#include <QDir>
#include <QJsonDocument>

namespace warpbench::fuzz {
namespace {

using namespace doctor;

void diagnoseFile(const char* key, const QByteArray& content)
{
    const Run run = runDoctor({{"machine", false}, {key, scratch().write(key, content)}}, {});
    toPlainText(snapshotOf(run), findingsOf(run));
    describe(run);
}

constexpr const char* pythonPackage =
    "Name: torch\nVersion: 2.4.0+cu121\n"
    "Requires-Dist: nvidia-cudnn-cu12[a,b] (>=9.1,!=9.2.*,~=9.0) ; platform_system == \"Linux\" and (extra "
    "== 'x' or python_version < \"3.13\")\n"
    "\ntorch/lib/libtorch_cuda.so,sha256=abc,1234\n";

void readPackage(const QByteArray& input)
{
    QDir(scratch().path()).mkpath("site/p.dist-info");
    for (const char* name : {"METADATA", "RECORD"})
        scratch().write(QString("site/p.dist-info/") + name, input);
    for (const Package& package : packagesIn({scratch().path("site")})) {
        for (const Requirement& requirement : package.requirements) {
            requirement.isMetBy(package.version);
            requirement.applies({false, "3.12"}, {"x"});
        }
    }
}

QByteArrayList logs()
{
    QByteArrayList logs;
    for (const QByteArray& line : test::readFile(test::dataPath("doctor-logs.jsonl")).trimmed().split('\n'))
        logs << QJsonDocument::fromJson(line)["log"].toString().toUtf8();
    return logs;
}

QByteArrayList snapshots()
{
    QByteArrayList files;
    const QString path = scratch().path("snapshot");
    for (const qint64 id : {1, 2}) {
        saveSnapshot(snapshotOf(Project::open(test::everyKindPath()).run(id)), {path});
        files << test::readFile(path);
    }
    return files;
}

void readInf(const QByteArray& inf)
{
    Facts facts;
    facts.add("hardware-id", {}, "VEN_10DE&DEV_1C8D&SUBSYS_07BE1028");
    checkInf(inf, "nv.inf", facts);
}

void readFatbin(const QByteArray& section)
{
    Binary binary;
    try {
        readFatbins(ByteView({section.constData(), static_cast<std::size_t>(section.size())}), binary);
    } catch (const Malformed&) {
        throw Error(ErrorCode::BadInput, "The fatbin is damaged.");
    }
    fitOf(binary.code, 86, QVersionNumber(8, 0));
}

/// A header of 48 bytes, one entry of 24, and the two texts that it points to.
QByteArrayList loaderCaches()
{
    QByteArray cache = QByteArray("glibc-ld.so.cache1.1\1").leftJustified(72, '\0');
    cache[52] = 72;
    cache[56] = 77;
    return {cache + QByteArray("name\0/lib/name\0", 15)};
}

void readCache(const QByteArray& cache)
{
    QDir(scratch().path()).mkpath("etc");
    scratch().write("etc/ld.so.cache", cache);
    if (readLoaderCache({scratch().path(), {}, {}}).isEmpty())
        throw Error(ErrorCode::BadInput, "The cache is damaged.");
}

} // namespace

std::vector<Target> doctorTargets()
{
    return {{"log", logs, [](const QByteArray& input) { diagnoseFile("log", input); }},
            {"snapshot", snapshots, [](const QByteArray& input) { diagnoseFile("snapshot", input); }},
            {"inf",
             [] { return QByteArrayList{"; a note\r\n%A% = B, PCI\\VEN_10DE&DEV_1C8D&SUBSYS_00001028\r\n"}; },
             readInf},
            // ELF here, and PE on Windows. tst_binaries damages both, in both word sizes.
            {"program", [] { return QByteArrayList{test::readFile(test::fakeCuptiPath())}; },
             [](const QByteArray& input) {
                 readBinary(scratch().write("cudart.dll", input), Binary::Depth::GpuCode);
             }},
            {"python-package", [] { return QByteArrayList{pythonPackage}; }, readPackage},
            {"fatbin", [] { return QByteArrayList{test::readFile(WARPBENCH_FATBIN)}; }, readFatbin},
            {"loader-cache", loaderCaches, readCache}};
}

} // namespace warpbench::fuzz
