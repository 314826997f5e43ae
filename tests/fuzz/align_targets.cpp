#include "core/align/align_job.h"
#include "core/align/result/match_store.h"
#include "core/align/view/aligned_columns.h"
#include "core/align/view/match_order.h"
#include "core/align/view/plot_scene.h"
#include "core/genome/call/breakpoints.h"
#include "core/genome/call/differences.h"
#include "core/genome/formats/difference_csv.h"
#include "core/identity/identity_job.h"
#include "core/map/map_job.h"
#include "core/variants/variants_job.h"
#include "tests/fuzz/saved_run.h"
#include "tests/fuzz/target.h"
#include "tests/support/match_case.h"

namespace warpbench::fuzz {
namespace {

using namespace align;
using namespace genome;

QByteArray twoRelatives()
{
    test::CaseMaker maker(1);
    const std::string letters = maker.randomLetters(300);
    return test::toFasta({{"one", letters}, {"two", test::reverseComplement(maker.edited(letters, 60))}});
}

Settings againstItself(const QByteArray& sequences, bool isGapped)
{
    Settings settings;
    settings.referencePath = scratch().write("sequences", sequences);
    settings.queryPaths = QStringList{settings.referencePath};
    settings.outputPath = scratch().path("matches");
    settings.device = DeviceChoice::parse("cpu");
    settings.match = {MatchMode::All, 20, Strands::Both};
    settings.gapped.isOn = isGapped;
    settings.format.format = isGapped ? OutputFormat::Delta : OutputFormat::Mummer;
    return settings;
}

QByteArrayList sequenceFiles()
{
    const QByteArray fastq =
        "@r1 x\nACGTNACGTAGCTAGCTAGGATCGA\n+\n@IIIIIIIIIIIIIIIIIIIIIIII\n@r2\nAC\nGT\n+r2\nII\nII\n";
    return {twoRelatives(),
            test::gzipped(twoRelatives()),
            test::bgzfBlock(twoRelatives()) + test::bgzfBlock({}),
            fastq,
            "\xef\xbb\xbf;note\r\n>p q\r\nMKV*-acgtn\r\n\r\n>\r\n  1 acgt acgt\r\n",
            QByteArray("\xff\xfe>\0a\0\n\0A\0C\0", 12)};
}

map::Settings mappingOf(const QByteArray& sequences)
{
    map::Settings settings;
    settings.referencePath = scratch().write("sequences", sequences);
    settings.queryPaths = QStringList{settings.referencePath};
    settings.outputPath = scratch().path("matches");
    settings.isForced = true;
    settings.device = DeviceChoice::parse("cpu");
    settings.format = sequences.size() % 2 == 0 ? map::Settings::Format::Paf : map::Settings::Format::Sam;
    return settings;
}

/// Not compressed, with a read group and one read that has a tag of each sort.
QByteArray bamFile()
{
    const auto sized = [](const QByteArray& bytes) { return char(bytes.size()) + QByteArray(3, 0) + bytes; };
    const QByteArray read =
        QByteArray::fromHex(
            "ffffffff ffffffff 02 00 0000 0000 0400 08000000 ffffffff ffffffff 00000000 7200 12488421") +
        QByteArray(8, 30) + QByteArray("RGZa.MMZC+m,0;.").replace('.', '\0') + "MLBC" + sized("x") +
        "MNC\x08qsf1234XAAy";
    return "BAM\1" + sized("@RG\tID:a\tSM:s\n") + QByteArray(4, 0) + sized(read);
}

QByteArrayList labFiles()
{
    const QByteArray bases = QByteArray::fromStdString(test::CaseMaker(2).randomLetters(240));
    return {
        twoRelatives(),
        bamFile(),
        "LOCUS       a 240 bp DNA\nVERSION     a.1\nORIGIN\n        1 " + bases + "\n//\n",
        "ID   a; SV 1; linear; DNA; STD; PRO; 240 BP.\nSQ   Sequence 240 BP;\n     " + bases + " 240\n//\n",
        "##gff-version 3\na\t.\tgene\t1\t9\t.\t+\t.\tID=g\n##FASTA\n>a\n" + bases,
        QByteArray::fromHex("4327411a 00000000 01000000 00000000 0161 16000000 f0000000 01000000 05000000 "
                            "03000000 00000000 00000000") +
            bases.first(60)};
}

QByteArrayList othersAlignments()
{
    return {"q\t200\t10\t112\t-\tr\t900\t100\t201\t98\t103\t60\ttp:A:P\tNM:i:5\tcg:Z:50M2I20M1D30M\n",
            "/a /b\nNUCMER\n>r q 900 200\n101 201 112 11 5 5 0\n-51\n-1\n21\n0\n"};
}

QByteArrayList annotations()
{
    return {"one\t.\tgene\t5\t290\t.\t-\t.\tID=g\none\t.\tCDS\t5\t90\t.\t-\t1\tParent=g\none\t."
            "\tCDS\t120\t320\t.\t-\t2\tParent=g\n",
            "one\t.\texon\t1\t250\t.\t+\t.\tgene_id \"g\";\none\t.\tCDS\t20\t201\t.\t+\t0\tgene_id \"g\";\n",
            "LOCUS       one\nFEATURES\n     CDS             join(200..300,1..>99)\n                     "
            "/codon_start=2\n//\n"};
}

void callWithGenes(const QByteArray& input)
{
    const QByteArrayList records = twoRelatives().split('>');
    variants::Settings settings;
    settings.referencePath = scratch().write("reference", '>' + records[1]);
    settings.queryPaths = QStringList{scratch().write("assembly", '>' + records[2])};
    settings.genesPath = scratch().write("genes", input);
    settings.device = DeviceChoice::parse("cpu");
    settings.preset = "distant";
    variants::callVariants(settings, {}, {});
}

/// The input is one of two genomes, or a list of them.
void compareGenomes(const QByteArray& input)
{
    scratch().write("third.fa", twoRelatives().split('>')[1].prepend('>'));
    identity::Settings settings;
    settings.genomePaths =
        QStringList{scratch().write("genome", input), scratch().write("other.fa", twoRelatives())};
    settings.device = DeviceChoice::parse("cpu");
    identity::runIdentity(settings, {}, {});
}

QByteArrayList savedAlignments()
{
    QByteArrayList inputs;
    for (const bool isGapped : {false, true}) {
        const Job job = [&](const QJsonObject& /*settings*/, const JobContext& context) {
            return runAlignment(againstItself(twoRelatives(), isGapped), {}, context);
        };
        inputs << inputOf(job, {jobKind, {}});
    }
    const Job mapping = [](const QJsonObject& /*settings*/, const JobContext& context) {
        return map::runMapping(mappingOf(twoRelatives()), {}, context);
    };
    return inputs << inputOf(mapping, {map::jobKind, {}});
}

void showMatches(const QByteArray& input)
{
    const Project project = projectOf(input);
    const auto set = std::make_shared<const MatchSet>(loadMatchSet(project, project.run(1)));
    for (const bool isSorted : {false, true}) {
        const PlotLayout layout(set, {isSorted, isSorted});
        makeScene(layout, layout.whole(), 16, 16);
    }
    sortedOrder(*set, MatchField::Query, false);
    if (!set->hasEdits)
        return;
    writeBreakpointsCsv(*set, findBreakpoints(*set, oneToOneSegments(*set)),
                        {scratch().path("breakpoints.csv")});
    writeDifferencesCsv(*set, listDifferences(*set, wholeSegments(*set)),
                        {scratch().path("differences.csv")});
    for (std::size_t match = 0; match < set->matches.size(); ++match) {
        AlignedColumns columns(*set, match);
        columns.read(columns.nextDifference(0, false).value_or(0), 500);
    }
}

} // namespace

std::vector<Target> alignTargets()
{
    return {
        {"sequences", sequenceFiles,
         [](const QByteArray& input) { runAlignment(againstItself(input, input.size() % 2 == 0), {}, {}); }},
        {"mapping", labFiles, [](const QByteArray& input) { map::runMapping(mappingOf(input), {}, {}); }},
        {"annotation", annotations, callWithGenes},
        {"identity",
         [] { return QByteArrayList{twoRelatives(), "# strains\r\n\"other.fa\"\r\n./third.fa\r\n"}; },
         compareGenomes},
        {"imported-alignments", othersAlignments,
         [](const QByteArray& input) {
             JobContext context;
             context.wantsResult = true;
             map::importAlignments(scratch().write("alignments", input), context);
         }},
        {"saved-alignment", savedAlignments, showMatches}};
}

} // namespace warpbench::fuzz
