#include "app/cli/gapped_options.h"

#include <QFileInfo>
#include <QMap>

#include <cmath>

namespace warpbench::cli {

QList<QCommandLineOption> gappedOptionList()
{
    return {
        {"gapped", "Chain the matches and align their gaps, as nucmer does, on both strands. The options "
                   "below need it."},
        {"one-to-one", "Keep only one-to-one alignments, as delta-filter -1 does."},
        {"differences", "Save the SNPs and indels of the one-to-one alignments as CSV.", "file"},
        {"breakpoints", "Save their inversions, other rearrangements and long indels as CSV.", "file"},
        {{"p", "prefix"}, "The same as -o PREFIX.delta.", "prefix"},
        {"mincluster", "Or -c: the least that the matches of a chain may add up to (65).", "bases"},
        {{"g", "maxgap"}, "The longest gap between neighbours in a chain (90).", "bases"},
        {{"D", "diagdiff"}, "How far their diagonals may differ (5).", "bases"},
        {{"d", "diagfactor"}, "Or this share of their gap, if that is more (0.12).", "share"},
        {"breaklen", "Or -b: how far an extension goes without a gain (200).", "bases"},
        {"minalign", "Or -L: the shortest alignment (0).", "bases"},
        {"noextend", "Do not extend beyond the ends of chains."},
        {"nosimplify", "Keep alignments that lie inside others, such as a genome's own repeats."},
    };
}

align::GappedOptions gappedOptions(const Arguments& arguments)
{
    align::GappedOptions gapped;
    gapped.isOn = arguments.isSet("gapped");
    for (const QCommandLineOption& option : gappedOptionList()) {
        if (!gapped.isOn && arguments.isSet(option))
            throw arguments.usageError(QString("--%1 needs --gapped.").arg(option.names().back()));
    }

    const auto read = [&](const QString& option, std::uint32_t& number, int least) {
        number = static_cast<std::uint32_t>(arguments.wholeNumber(option, static_cast<int>(number), least));
    };
    read("mincluster", gapped.minCluster, 0);
    read("maxgap", gapped.maxGap, 0);
    read("diagdiff", gapped.diagonalSlack, 0);
    read("breaklen", gapped.breakLength, 1);
    read("minalign", gapped.minAlignment, 0);
    if (bool isNumber = false; arguments.isSet("diagfactor")) {
        gapped.diagonalShare = arguments.value("diagfactor").toDouble(&isNumber);
        if (!isNumber || std::isnan(gapped.diagonalShare) || gapped.diagonalShare < 0 ||
            gapped.diagonalShare > 1)
            throw arguments.usageError(QString("--diagfactor takes a number from 0 to 1, not '%1'.")
                                           .arg(arguments.value("diagfactor")));
    }
    gapped.extends = !arguments.isSet("noextend");
    gapped.simplifies = !arguments.isSet("nosimplify");
    gapped.isOneToOne = arguments.isSet("one-to-one");
    return gapped;
}

QStringList withNucmerNames(QStringList arguments)
{
    static const QMap<QString, QString> names{
        {"-b", "--breaklen"}, {"-c", "--mincluster"}, {"-L", "--minalign"}};
    if (!arguments.contains("--gapped") && !arguments.contains("-gapped"))
        return arguments;
    for (qsizetype index = 0; index + 1 < arguments.size() && arguments[index] != "--"; ++index) {
        const QString next = arguments[index + 1];
        bool isNumber = false;
        next.toDouble(&isNumber);
        if (isNumber || (!next.isEmpty() && next.front().isDigit() && !QFileInfo::exists(next)))
            arguments[index] = names.value(arguments[index], arguments[index]);
    }
    return arguments;
}

} // namespace warpbench::cli
