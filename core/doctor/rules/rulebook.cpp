#include "core/doctor/rules/rulebook.h"

#include "core/base/resource_table.h"

namespace warpbench::doctor {
namespace {

/// The fact that meets one of the alternatives, or nothing.
QString factFor(const QString& alternatives, const Facts& facts)
{
    for (const QString& alternative : alternatives.split('|')) {
        QString name = alternative.section('=', 0, 0);
        if (facts.contains(name) && (name == alternative || facts.text(name) == alternative.section('=', 1)))
            return name;
    }
    return {};
}

Rule ruleFrom(QStringList words)
{
    const int score = words.takeFirst().toInt();
    const bool namesSeverity = words.front() == "warning" || words.front() == "info";
    const QString severity = namesSeverity ? words.takeFirst() : "error";
    return {score, severity, words};
}

void addLine(Cause& cause, const QString& keyword, const QString& rest)
{
    const QString kind = keyword.section('.', 0, 0);
    const QString system = keyword.section('.', 1);
    if (kind == "says")
        cause.summary = rest;
    else if (kind == "when")
        cause.rules << ruleFrom(rest.split(' '));
    else if (kind == "explains")
        cause.explains = rest.split(' ');
    else if (kind == "check")
        cause.checks.append({system, rest});
    else if (kind == "run")
        cause.fixes.back().commands.append({system, rest});
    else if (kind == "verify")
        cause.verifications.append({system, rest});
    else if (kind == "if")
        cause.fixes.back().conditions = rest.split(' ');
    else if (kind == "do")
        cause.fixes.back().action = rest.split(' ');
    else
        cause.fixes << FixRecipe{kind, system, rest, {}, {}, {}};
}

/// `words` are an earlier entry's id, and conditions to add to each of its fixes.
QList<FixRecipe> sharedFixes(const QList<Cause>& earlier, const QStringList& words)
{
    QList<FixRecipe> fixes = std::ranges::find(earlier, words.front(), &Cause::id)->fixes;
    for (FixRecipe& fix : fixes)
        fix.conditions += words.mid(1);
    return fixes;
}

QList<Cause> readCauses()
{
    QList<Cause> list;
    for (const QStringList& row : readResourceTable("doctor/causes.txt")) {
        const QString line = row.front().simplified();
        const QString first = line.section(' ', 0, 0);
        if (first == "fixes-of")
            list.back().fixes += sharedFixes(list, line.split(' ').mid(1));
        else if (first.startsWith('['))
            list << Cause{first.mid(1).chopped(1),
                          line.section(' ', 1, 1).chopped(1),
                          line.section(' ', 2),
                          {},
                          {},
                          {},
                          {},
                          {},
                          {}};
        else
            addLine(list.back(), first, line.section(' ', 1));
    }
    list.removeIf([](const Cause& cause) { return cause.rules.isEmpty(); });
    return list;
}

} // namespace

std::optional<QStringList> Rule::match(const Facts& facts) const
{
    QStringList used;
    for (const QString& condition : conditions) {
        const bool isNegated = condition.startsWith('!');
        const QString fact = factFor(condition.mid(isNegated ? 1 : 0), facts);
        if (fact.isEmpty() != isNegated)
            return std::nullopt;
        if (!isNegated)
            used << fact;
    }
    return used;
}

const QList<Cause>& causes()
{
    static const QList<Cause> list = readCauses();
    return list;
}

} // namespace warpbench::doctor
