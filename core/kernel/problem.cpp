#include "core/kernel/problem.h"

#include "core/base/error.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/job_files.h"
#include "core/kernel/source/declarations.h"

#include <QFile>
#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

QRegularExpression wordPattern(const QString& word)
{
    return QRegularExpression("\\b" + QRegularExpression::escape(word) + "\\b");
}

} // namespace

Problem::Problem(const Settings& settings, const std::function<bool(const QString&)>& hasHeader)
    : mainName(mainNameOf(settings))
{
    const Sources sources = sourcesOf(settings);
    m_allText = sources.texts.values().join('\n');
    for (const auto& [name, value] : settings.defines.asKeyValueRange())
        defines[name] = Value::typed(value);
    readCode(sources, {defines.keys(), {}, hasHeader});
    const QList<LabLine> lines = linesOf(settings);
    experiment = Experiment::of(lines, constants);
    experiment.values.removeIf(
        [this](const Experiment::Named& value) { return defines.contains(value.first); });
    findValuedMacros();
    for (const QString& bytes :
         QFile::exists(settings.capturePath) ? readCapture(settings.capturePath).arguments : QStringList())
        experiment.capturedArguments << QByteArray::fromHex(bytes.toLatin1());

    QStringList macros = defines.keys() + m_valuedMacros;
    QStringList names = QStringList{experiment.launch.kernel, experiment.reference.kernel} + code.launched +
                        settings.defines.values();
    for (auto& [name, values] : experiment.parameters) {
        if (defines.contains(name))
            values = {defines.take(name)};
        macros << name;
        std::ranges::transform(values, std::back_inserter(names),
                               [](const Value& value) { return value.text; });
    }
    for (const auto& [name, expression] : experiment.values)
        names << (m_valuedMacros.contains(name) ? QString(expression.text()).remove('"').remove('\'')
                                                : QString());
    readCode(sources, {macros, names, hasHeader});
    findDoubts(settings, sources, lines);
    addFormulas(lines);
    for (qsizetype index = 0; const QString& name : experiment.arrayFiles())
        arrayPaths[name] = settings.arrayPaths.value(index++, name);
}

void Problem::readCode(const Sources& sources, const DeviceCode::Options& options)
{
    code = DeviceCode::of(sources, options);
    constants = code.constants;
    constants.insert(defines);
    for (const auto& [name, formula] : code.formulas) {
        try {
            constants.insert(name, formula.evaluate(constants));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it depends on the variant, or is no number.
        }
    }
}

/// A T1 file's arguments have names of their own, which its lines such as arg0 = 'a' give.
bool Problem::isArgument(const QString& name) const
{
    const auto hasIt = [&](const DeviceCode::Kernel& kernel) { return kernel.parameters.contains(name); };
    const auto namesIt = [&](const Experiment::Named& value) {
        return value.first.startsWith("arg") && value.second.text() == '\'' + name + '\'';
    };
    return std::ranges::any_of(code.kernels, hasIt) || std::ranges::any_of(experiment.values, namesIt);
}

/// The code must get the value that the launch gets.
void Problem::findValuedMacros()
{
    for (const QString& option : std::as_const(experiment.options)) {
        const QString name = option.section('=', 0, 0).mid(2);
        if (option.startsWith("-D") && option.contains('=') && code.macros.contains(name) &&
            !defines.contains(name) && !experiment.hasValue(name) &&
            std::ranges::count(experiment.parameters, name, &Experiment::Parameter::name) == 0)
            defines[name] = Value::typed(option.section('=', 1));
    }
    for (const Experiment::Named& value : std::as_const(experiment.values)) {
        const auto isSet = [&](const Experiment::Parameter& parameter) {
            return parameter.name == value.first;
        };
        if (experiment.parameters.removeIf(isSet) > 0 ||
            (code.macros.contains(value.first) && !isArgument(value.first)))
            m_valuedMacros << value.first;
    }
}

/// Those that the lines need become values, and so follow the variant.
void Problem::addFormulas(const QList<LabLine>& lines)
{
    QString needed;
    for (const LabLine& line : lines)
        needed += line.text + '\n';
    for (qsizetype index = code.formulas.size() - 1; index >= 0; --index) {
        const auto& [name, formula] = code.formulas[index];
        if (constants.contains(name) || !needed.contains(wordPattern(name)) || experiment.hasValue(name))
            continue;
        experiment.values.emplaceBack(name, formula);
        needed += formula.text() + '\n';
    }
}

void Problem::findDoubts(const Settings& settings, const Sources& sources, const QList<LabLine>& lines)
{
    static const QRegularExpression ofOthers(R"(\A(_|NDEBUG\z|(CUB|CUDA|CCCL|LIBCUDACXX)_|arg\d+\z))");
    if (code.kernels.isEmpty() && !code.unmarked.isEmpty()) {
        const DeviceCode::Kernel& first = code.unmarked.front();
        doubts << Diagnostic{first.file, first.line, "error",
                             first.name + " holds device code, but is not marked __global__. Check the mark, "
                                          "and that its braces pair up"};
    }
    for (const auto& [name, expression] : experiment.values) {
        if (code.constants.contains(name) && code.words.contains(name) && !isArgument(name) &&
            !code.variables.contains(name) && expression.text() != code.constants[name].toString())
            doubts << Diagnostic{
                mainName, 0, "warning",
                QString("%1 is a constant, which stays %2 in the code. Only a macro can be set")
                    .arg(name, code.constants[name].toString())};
    }
    QStringList used = settings.defines.values() + settings.values.values();
    for (const QString& text : sources.texts)
        std::ranges::transform(tokensOf(text), std::back_inserter(used), &Token::text);
    for (const LabLine& line : lines)
        used << (line.place == "--set" ? QString() : line.text);
    const QString text = used.join(' ');
    for (const auto& [option, given] : {std::pair{"-D", settings.defines}, {"--set", settings.values}}) {
        for (const QString& name : given.keys()) {
            if (!name.contains(ofOthers) && !text.contains(wordPattern(name.section('(', 0, 0))))
                doubts << Diagnostic{mainName, 0, "warning",
                                     QString("%1 gives %2, a name that the source and its lines do not use")
                                         .arg(option, name)};
        }
    }
}

QStringList Problem::unsetParametersOf(const DeviceCode::Kernel& kernel, const Scope& variant) const
{
    const bool hasLaunch = experiment.launch.grid.isGiven() || experiment.launch.threads.isGiven() ||
                           std::ranges::any_of(experiment.values, [this](const Experiment::Named& value) {
                               return isArgument(value.first);
                           });
    if (!hasLaunch || !experiment.capture.isEmpty() || !experiment.capturedArguments.isEmpty())
        return {};
    const Scope scope = scopeOf(variant);
    QStringList unset;
    for (qsizetype place = 0; const QString& name : kernel.parameters) {
        if (!scope.contains(QString("arg%1").arg(place++)) && !scope.contains(name))
            unset << name;
    }
    return unset;
}

Scope Problem::firstVariant(const std::stop_token& stop) const
{
    return Space::of(experiment, constants, stop, 1).valuesAt(0);
}

Scope Problem::scopeOf(const Scope& variant) const
{
    Scope scope = constants;
    scope.insert(variant);
    return experiment.scopeWith(scope);
}

QList<const DeviceCode::Kernel*> Problem::candidates() const
{
    QList<const DeviceCode::Kernel*> found;
    for (const DeviceCode::Kernel& kernel : code.kernels) {
        const DeviceCode::Kernel* first = code.kernelNamed(kernel.name); // Conditions may give it twice.
        if (first != code.kernelNamed(experiment.reference.kernel) && !found.contains(first))
            found << first;
    }
    return found;
}

bool Problem::hasKernel() const
{
    return !experiment.launch.kernel.isEmpty() ||
           (candidates().size() == 1 && !candidates().front()->isTemplate);
}

QString Problem::kernelOf(const Experiment::Launch& launch, const Scope& variant) const
{
    QStringList names;
    for (const DeviceCode::Kernel* kernel : candidates())
        names << kernel->name;
    if (const Diagnostic doubt = doubts.value(0); launch.kernel.isEmpty() && doubt.isError())
        throw InputError(
            QString("%1, line %2: %3.").arg(doubt.file, QString::number(doubt.line), doubt.message));
    if (launch.kernel.isEmpty() && names.size() != 1)
        throw InputError(names.isEmpty()
                             ? mainName + " has no kernel."
                             : QString("%1 has several kernels: %2.").arg(mainName, names.join(", ")),
                         names.isEmpty() ? "A kernel is a function marked __global__."
                                         : "Choose one with --kernel, or with '// lab: kernel NAME'.");
    const QString given = launch.kernel.isEmpty() ? names.front() : launch.kernel;
    const DeviceCode::Kernel* kernel = code.kernelNamed(given);
    QString arguments = given.contains('<') ? given.sliced(given.indexOf('<')) : QString();
    if (kernel != nullptr && kernel->isTemplate && arguments.isEmpty())
        throw InputError(QString("%1 is a template.").arg(given),
                         QString("Give its arguments, as in '// lab: kernel %1<float>'.").arg(given));
    const Scope scope = scopeOf(variant);
    for (const auto& [name, value] : scope.asKeyValueRange())
        arguments.replace(wordPattern(name), value.toString());
    return (kernel ? kernel->name : given.section('<', 0, 0)) + arguments;
}

/// As a macro, it would replace the template's own parameter of that name.
bool Problem::isTemplateArgument(const QString& parameter) const
{
    return experiment.launch.kernel.section('<', 1).contains(wordPattern(parameter)) &&
           m_allText.contains(
               QRegularExpression(R"(\btemplate\s*<[^<>]*\w\s+)" + wordPattern(parameter).pattern()));
}

QString Problem::definesOf(const Scope& variant) const
{
    Scope all = defines;
    all.insert(variant);
    const Scope scope = m_valuedMacros.isEmpty() ? Scope() : scopeOf(variant);
    for (const QString& name : m_valuedMacros)
        all[name] = scope[name];
    QString text;
    for (const auto& [name, value] : std::as_const(all).asKeyValueRange()) {
        // As in Kernel Tuner, whose kernels have them after #pragma unroll.
        if (name.startsWith("loop_unroll_factor"))
            text += QString("constexpr int %1 = %2;\n").arg(name, value.toString());
        else if (!isTemplateArgument(name))
            text += QString("#define %1 %2\n").arg(name, value.toString().simplified());
    }
    return text;
}

} // namespace warpbench::kernel
