#include "core/base/json_fields.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/capture/skeleton.h"
#include "core/kernel/experiment/arrays.h"
#include "core/kernel/experiment/space.h"
#include "core/kernel/job_files.h"
#include "core/kernel/problem.h"
#include "core/kernel/source/build.h"
#include "core/kernel/tuning/replay.h"
#include "core/project/block_codec.h"
#include "tests/fuzz/target.h"
#include "tests/support/recorded.h"

#include <QJsonDocument>
#include <QtEndian>

namespace warpbench::fuzz {
namespace {

using namespace kernel;

constexpr const char* ordinaryProgram = R"(#include <vector>
#define TILE (4 * 8)
// lab: kernel turn<float>
// lab: n = 2 ** 10; a = random(n); tune W = [2 ** i for i in range(1, 4)] + [3]
// lab: where W * TILE <= 256 and not W == 3; block min(W * TILE, 128); grid ceil_div(n, W)
namespace ours { struct Pair { float x, y; }; __constant__ int table[4] = {1, 2};
template <typename T, int N = 2> __device__ T twice(T x) { return x * N; /* } */ }
template <typename T> __global__ void turn(T* a, int n) { a[threadIdx.x] = twice(a[n % TILE]); } }
#if defined(FAST) && TILE > 2
static const char* text = R"x(})x";
#endif
int main() { using Real = double; std::vector<Real> v; ours::turn<Real><<<1, TILE>>>(v.data(), '}'); }
)";

constexpr const char* t1File =
    R"json({"ConfigurationSpace": {"TuningParameters": [{"Name": "B", "Values": "[32, 64]"}],
"Conditions": [{"Expression": "B <= max(B)"}]}, "KernelSpecification": {"KernelFile": "t1.cu", "KernelName": "k",
"LocalSize": {"X": "B"}, "ProblemSize": [4096], "GridDivX": ["B"], "CompilerOptions": ["-O3"],
"Arguments": [{"Name": "a", "Size": "ProblemSize[0]", "FillType": "Random", "Output": 1}],
"ReferenceArguments": [{"TargetName": "a", "FillValue": 2, "ValidationThreshold": 0.1}]}})json";

/// All that comes before the compiler.
void prepare(const QString& path)
{
    Settings settings;
    settings.path = path;
    gatherSources(settings, {});
    const Problem problem(settings, [](const QString& /*header*/) { return false; });
    Space::of(problem.experiment, problem.constants, {}, 50);
    const Scope variant = problem.firstVariant({});
    problem.definesOf(variant);
    problem.kernelOf(problem.experiment.launch, variant);
    const Scope scope = problem.scopeOf(variant);
    for (const auto& [name, expression] : problem.experiment.values)
        expression.evaluate(scope);
}

QByteArrayList sources()
{
    return {ordinaryProgram, test::readFile(test::resourcePath("kernels/vector_add.cu")),
            test::readFile(test::resourcePath("kernels/transpose.cu"))};
}

void readCompilerOutput(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    Build build;
    build.readLog(text);
    build.firstError();
    for (const Listing& listing : {Listing::ofPtx(text, "k.cu"), Listing::ofSass(text, "k.cu")}) {
        listing.interleaved("one\ntwo\n");
        listing.instructionCounts();
    }
}

QByteArrayList compilerOutputs()
{
    return {"k.cu(2): error: identifier \"x\" is undefined\n    x = 1;\n    ^\n"
            "ptxas info    : Compiling entry function '_Z1kPi' for 'sm_86'\nptxas info    : Function "
            "properties for _Z1kPi\n"
            "    8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads\nptxas info    : Used 8 "
            "registers, 256 bytes smem\n",
            ".visible .entry k()\n{\n\t.loc\t1 2 5\n\t@%p1 ld.global.u32 \t%r1, "
            "[%rd1];\n\tret;\n}\n\t.file\t1 \"k.cu\"\n",
            ".text.k:\n\t//## File \"k.cu\", line 2\n        /*0000*/  @!P0 MOV R1, c[0x0][0x28] ;\n"};
}

QString capturePath()
{
    return test::dataPath("version-1-linked.wbcapture");
}

/// The input is the index, since its checksum would stop every change in the file.
void useCapture(const QByteArray& index)
{
    const QByteArray frame = encodeBytes(index);
    QByteArray size(8, 0);
    qToLittleEndian<quint64>(frame.size(), size.data());
    const QString path = scratch().write("capture", test::readFile(capturePath()) + frame + size);
    const Capture capture = readCapture(path);
    capture.changedSpans();
    questionAbout(capture);
    skeletonOf(capture, path);
}

void replayCache(const QByteArray& input)
{
    QList<InputFile> inputs;
    replay(scratch().write("cache.json", input), 4, 1, inputs, {});
}

} // namespace

std::vector<Target> kernelTargets()
{
    return {
        {"kernel-source", sources, [](const QByteArray& input) { prepare(scratch().write("k.cu", input)); }},
        {"t1", [] { return QByteArrayList{t1File}; },
         [](const QByteArray& input) {
             scratch().write("t1.cu", "__global__ void k(float* a) { a[B] = 2; }");
             prepare(scratch().write("t1.json", input));
         }},
        {"tuner-cache",
         [] {
             return QByteArrayList{
                 R"({"device_name": "d", "tune_params_keys": ["x", "y"], "tune_params": {"x": [1, 2], "y": ["a"]},
"cache": {"1,a": {"x": 1, "y": "a", "time": 2.5, "times": [2, 3]}, "2,a": {"x": 2, "y": "a", "time": "InvalidConfig"}}})"};
         },
         replayCache},
        {"npy",
         [] {
             const NpyArray array{ElementType::Float32, QByteArray(400, 1)};
             return QByteArrayList{array.header() + array.bytes};
         },
         [](const QByteArray& input) { NpyArray::read(scratch().write("a.npy", input), {}); }},
        {"compiler-output", compilerOutputs, readCompilerOutput},
        {"capture",
         [] { return QByteArrayList{QJsonDocument(encodeFields(readCapture(capturePath()))).toJson()}; },
         useCapture}};
}

} // namespace warpbench::fuzz
