// What to install, and with which command.

#include "core/base/resource_table.h"
#include "core/doctor/library_names.h"
#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/versions.h"

#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// One build of one release of PyTorch.
struct TorchBuild {
    QVersionNumber torch;
    QString vision;
    QVersionNumber firstPython;
    QVersionNumber lastPython;
    QVersionNumber cuda;
    QVersionNumber oldestGpu;
    QVersionNumber newestGpu;
    bool isOnPyPi; ///< For Linux.
};

const QList<TorchBuild>& torchBuilds()
{
    static const QList<TorchBuild> table = [] {
        const auto number = [](const QString& text) { return QVersionNumber::fromString(text); };
        QList<TorchBuild> builds;
        for (const QStringList& row : readResourceTable("doctor/pytorch.tsv")) {
            for (qsizetype column = 4; column < row.size(); ++column) {
                const QStringList parts = row[column].split(' ');
                builds.append({number(row[0]), row[1], number(row[2]), number(row[3]), number(parts[0]),
                               number(parts[1]), number(parts[2]), column == 4});
            }
        }
        return builds;
    }();
    return table;
}

bool isWithin(const QVersionNumber& own, const QVersionNumber& first, const QVersionNumber& last)
{
    return own.isNull() || (own >= first && own <= last);
}

bool suitsGpus(const TorchBuild& build, const Facts& facts)
{
    return std::ranges::all_of(facts.value("capability").values, [&](const QString& capability) {
        return isWithin(QVersionNumber::fromString(capability), build.oldestGpu, build.newestGpu);
    });
}

bool isOfInstalledRelease(const TorchBuild& build, const Facts& facts)
{
    return QVersionNumber::commonPrefix(build.torch, facts.version("has-torch")).segmentCount() >= 2;
}

/// Whether the installed PyTorch has code for the GPU. If it has, the code that is missing is an extension's.
void judgeInstalledTorch(Facts& facts)
{
    const auto has = [&](const char* name) { return facts.contains(name); };
    if (!has("capability") ||
        std::ranges::any_of(std::array{"arch-unsupported", "torch-rejects-gpu", "cpu-wheel",
                                       "program-predates-gpu", "program-dropped-gpu"},
                            has))
        return;
    const bool mayHaveCode = std::ranges::any_of(torchBuilds(), [&](const TorchBuild& build) {
        return isOfInstalledRelease(build, facts) && suitsGpus(build, facts) &&
               (!has("runtime") || build.cuda == facts.version("runtime"));
    });
    if (has("built-for") ? has("built-for-gpu") : mayHaveCode && has("runtime"))
        facts.add("torch-suits-gpu", {});
    else if (mayHaveCode && !has("built-for") && !has("machine"))
        facts.add("torch-build-unknown", {});
}

bool fits(const TorchBuild& build, const Facts& facts)
{
    const QVersionNumber offered = facts.version("driver-cuda");
    const bool buildsExtension = facts.contains("framework-mismatch") && facts.contains("nvcc");
    return isWithin(facts.version("python"), build.firstPython, build.lastPython) &&
           suitsGpus(build, facts) &&
           (offered.isNull() ? build.cuda.majorVersion() <= 12 || buildsExtension
                             : build.cuda.majorVersion() <= offered.majorVersion()) &&
           (!buildsExtension || build.cuda.majorVersion() == facts.version("nvcc").majorVersion());
}

/// It keeps the release that is installed if it can, since other packages are built for that.
void chooseTorch(Facts& facts)
{
    const QVersionNumber offered = facts.version("driver-cuda");
    const auto meritOf = [&](const TorchBuild& build) {
        const bool isKept = isOfInstalledRelease(build, facts);
        const bool isFullyServed = offered.isNull() || build.cuda <= offered;
        return std::tuple(isKept, isFullyServed, build.torch, build.isOnPyPi, build.cuda);
    };
    QList<TorchBuild> builds = torchBuilds();
    // The same build again would mend nothing.
    const bool hasFailed = facts.contains("error-209") && facts.contains("runtime");
    builds.removeIf([&](const TorchBuild& build) {
        return !fits(build, facts) ||
               (hasFailed && build.cuda == facts.version("runtime") && std::get<0>(meritOf(build)));
    });
    if (builds.isEmpty())
        return;
    const TorchBuild best = std::ranges::max(builds, {}, meritOf);
    facts.add("fitting-torch", {},
              QString("PyTorch %1 for CUDA %2").arg(best.torch.toString(), best.cuda.toString()));
    // A log does not show all that is installed.
    const auto mayHave = [&](const QString& package) {
        return facts.contains("has-" + package) || !facts.contains("python-environment");
    };
    QStringList words{"--force-reinstall", "torch==" + best.torch.toString()};
    if (mayHave("torchvision"))
        words << "torchvision==" + best.vision;
    if (mayHave("torchaudio"))
        words << "torchaudio==" + best.torch.toString();
    if (!best.isOnPyPi || facts.text("os") == "windows")
        words << "--index-url" << "https://download.pytorch.org/whl/cu" + best.cuda.toString().remove('.');
    facts["torch-wheels"].values = words;
}

/// NVIDIA's wheel that holds a library.
void chooseWheelOf(const QString& library, Facts& facts)
{
    static const QRegularExpression parts(R"(^(?:lib)?([a-z]+?)(?:lt|_[a-z_]+?)?(?:(?:32|64)_|\.so\.)(\d+))");
    static const QHash<QString, QString> names{
        {"cudart", "cuda-runtime"}, {"nvrtc", "cuda-nvrtc"},    {"cupti", "cuda-cupti"}, {"cublas", "cublas"},
        {"cusparse", "cusparse"},   {"nvjitlink", "nvjitlink"}, {"cudnn", "cudnn"},      {"nccl", "nccl"},
        {"cufft", "cufft"},         {"curand", "curand"},       {"cusolver", "cusolver"}};
    const QRegularExpressionMatch match = parts.match(library.toLower());
    const QString name =
        library.toLower().contains("cusparselt") ? "cusparselt" : names.value(match.captured(1));
    const QString own = cudaVersionOfName(library);
    const QVersionNumber cuda =
        own.isEmpty() ? facts.version("likely-cuda") : QVersionNumber::fromString(own);
    const int major = cuda.isNull() ? 12 : cuda.majorVersion();
    // cuDNN's wheels begin with 8, and those for CUDA 13 with 9.
    const int firstCudnn = major < 13 ? 8 : 9;
    if (name.isEmpty() || major < 11 || (name == "cudnn" && match.captured(2).toInt() < firstCudnn))
        return;
    if (cuda.isNull() && !facts.contains("library-wheel"))
        facts.add("assumed-cuda", {}, QString::number(major));
    const bool isNumberedApart = name == "cudnn" || name == "nccl" || name == "cusparselt";
    QString wheel = "nvidia-" + name + (major < 13 || isNumberedApart ? QString("-cu%1").arg(major) : "");
    if (name == "cudnn" || (major >= 13 && !own.isEmpty()))
        wheel += "==" + match.captured(2) + ".*";
    facts.add("library-wheel", {}, wheel);
}

/// For those that have a release for each of PyTorch's. torchaudio's later ones do not say which, but have
/// its number.
void chooseExtensions(Facts& facts)
{
    static const QStringList released{"torchvision", "torchaudio", "xformers", "vllm"};
    if (facts.text("extension") == "flash-attn") // Or else it fetches the same wheel again.
        facts.add("is-flash-attn", {}, "TRUE");
    const QStringList pinned = facts.value("pinned-extension").values;
    for (const QString& name : pinned + facts.value("extension").values) {
        if (!released.contains(name) && !pinned.contains(name)) {
            facts.add("extension-to-build", {}, name);
            continue;
        }
        facts.add("extension-to-remove", {}, name);
        if (name == "torchaudio" && facts.version("has-torch") < QVersionNumber(2, 12))
            facts.add("extension-to-install", {}, name + "==" + facts.text("has-torch"));
        else
            facts.add("extension-to-install", {}, name);
    }
}

void chooseInstaller(Facts& facts)
{
    facts.add("interpreter", {}, facts.text("os") == "windows" ? "python" : "python3");
    const QString python = facts.text("interpreter");
    const bool isUv = facts.contains("uses-uv");
    const QStringList target =
        isUv && facts.contains("python-environment") ? QStringList{"--python", python} : QStringList();
    const QStringList pip = isUv ? QStringList{"uv", "pip"} : QStringList{python, "-m", "pip"};
    facts["pip-install"].values = pip + QStringList{"install"} + target;
    facts["pip-uninstall"].values = pip + QStringList{"uninstall"} + (isUv ? target : QStringList{"-y"});
    facts["pip-list"].values = pip + QStringList{"list"} + target;
}

} // namespace

void inferAboutPython(Facts& facts)
{
    if (facts.contains("python") || facts.contains("uses-torch") || facts.contains("has-torch") ||
        facts.contains("has-onnxruntime-gpu") || !facts.text("has-tensorflow").isEmpty())
        facts.add("uses-python", {});
    if (facts.contains("has-torch"))
        facts.add("uses-torch", {});
    if (!facts.contains("uses-python"))
        return;
    chooseInstaller(facts);
    if (facts.contains("uses-torch") && !facts.contains("jetson") && !facts.contains("apple")) {
        judgeInstalledTorch(facts);
        chooseTorch(facts);
    }
    chooseExtensions(facts);
    if (facts.text("os") == "windows" && facts.version("has-tensorflow") >= QVersionNumber(2, 11) &&
        !facts.contains("uses-torch"))
        facts.add("cpu-tensorflow", facts.evidence("has-tensorflow"));
    for (const char* fact : {"absent-library", "no-cudnn"})
        chooseWheelOf(facts.text(fact), facts);
    const int major =
        facts.contains("driver-cuda") ? std::min(13, facts.version("driver-cuda").majorVersion()) : 12;
    facts.add("wheel-cuda", {}, QString::number(facts.contains("last-cuda") ? std::min(12, major) : major));
    const int own =
        facts.version(facts.contains("likely-cuda") ? "likely-cuda" : "wheel-cuda").majorVersion();
    if (own >= 11)
        facts.add("cudnn-wheel-cuda", {}, QString::number(own));
}

} // namespace warpbench::doctor
