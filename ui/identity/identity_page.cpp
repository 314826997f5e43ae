#include "core/genome/sequence/file_suffix.h"
#include "core/identity/describe.h"
#include "core/identity/formats.h"
#include "core/identity/genome_files.h"
#include "core/identity/identity_job.h"
#include "core/output/file_content.h"
#include "core/variants/settings.h"
#include "registry.h"
#include "ui/identity/heat_map.h"
#include "ui/map/genome_form.h"
#include "ui/report/run_view.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/settings_form.h"

#include <QFileInfo>
#include <QMenu>
#include <QPushButton>

namespace warpbench::ui {
namespace {

using identity::Member;
using identity::Settings;

/// The reference is the genome that has genes, or else the one in fewer pieces, or else the first.
Request variantsOf(const Settings& settings, const Member& first, const Member& second,
                   const std::stop_token& stop)
{
    const auto pathOf = [&](const Member& genome) {
        return settings.allPaths().value(settings.names.indexOf(genome.name));
    };
    QStringList paths{pathOf(first), pathOf(second)};
    if (second.records < first.records)
        std::ranges::reverse(paths);
    QString genes = identity::findGenes(paths.front(), stop);
    if (genes.isEmpty()) {
        genes = identity::findGenes(paths.back(), stop);
        if (!genes.isEmpty())
            std::ranges::reverse(paths);
    }
    variants::Settings pair;
    pair.referencePath = paths.takeFirst();
    pair.queryPaths = paths;
    pair.genesPath = genes == pair.referencePath ? QString() : genes;
    return {variants::jobKind, pair.toJson()};
}

class IdentityPage : public Page {
public:
    IdentityPage() : Page("Identity", identity::jobKind)
    {
        auto* start = new QWidget;
        const auto addFolder = [this] {
            askForFolder(this, "Choose a folder of genomes",
                         [this](const QString& path) { m_genomes->addPaths({path}); });
        };
        m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        layOut(start,
               {makeHeader("Identity", "Which genomes are the same species, or the same strain?",
                           {onClick(makeButton("Add a folder…"), this, addFolder)}),
                makeRow({{m_genomes, 1}, {m_against, 1}}), new Card("Options", {m_form}),
                makeRow({{m_hint, 1}, onClick(m_run, this, [this] { submit(); })}), LayoutItem::room()});
        setStartView(start);
        connect(m_form, &SettingsForm::failed, this, &Page::failed);
        connect(m_genomes, &FileBox::changed, this, &IdentityPage::refresh);
        refresh();
    }

    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        const Settings settings = identity::continuationOf(run);
        const auto fill = [this, settings] {
            m_genomes->setPaths(settings.genomePaths);
            m_against->setPaths(settings.againstPaths);
            m_form->setSettings(settings.toJson());
        };
        const auto open = [this, settings](const Member& row, const Member& column) {
            m_pairTask.start(
                [settings, row, column](const std::stop_token& stop) {
                    return variantsOf(settings, row, column, stop);
                },
                [this](const Request& request) { emit jobRequested(request, true); });
        };
        auto* change = qobject_cast<QPushButton*>(makeChangeOptions(fill));
        change->setToolTip(
            "Add genomes, or change the threshold. Pairs that this run has are not aligned again");
        setResultView(makeRunView(identity::describe(run), {makeExportButton(run, settings), change},
                                  {{"Heat map", makeHeatMapView(run, open)}}));
    }

    void setJobHost(const JobHost& jobHost) override
    {
        m_genomes->setJobHost(jobHost);
        m_against->setJobHost(jobHost);
        m_form->setTarget(jobHost.target);
    }

    /// Folders, and any files while its form is on show.
    Claim claimOn(const QString& path) const override
    {
        const bool isAwaited = m_genomes->isVisible() && contentOf(path) == Content::Sequences;
        if (isAwaited || QFileInfo(path).isDir())
            return Claim::Sure;
        return m_genomes->isVisible() && path.contains(genome::sequenceSuffix()) ? Claim::Likely
                                                                                 : Claim::IfOnShow;
    }

    void takeFiles(const QStringList& paths) override
    {
        m_genomes->addPaths(paths);
        emit startRequested();
    }

private:
    void refresh()
    {
        m_run->setEnabled(!m_genomes->paths().isEmpty());
        m_hint->setText(m_run->isEnabled() ? "" : "Add some genomes first.");
    }

    void submit()
    try {
        Settings settings = Settings::fromJson(m_form->request().settings);
        settings.names.clear();
        identity::gatherGenomes(settings, {}); // Another machine would not have the folders.
        emit jobRequested({identity::jobKind, settings.toJson()}, false);
    } catch (const Error& error) {
        emit failed(error);
    }

    QWidget* makeExportButton(const Run& run, const Settings& settings)
    {
        QPushButton* button = makeButton("Export");
        button->setMenu(new QMenu(button));
        const auto add = [&](const QString& title, const QStringList& filters,
                             const std::function<void(const Destination&)>& save) {
            button->menu()->addAction(title + "…", this, [=, this] {
                askWhereToSave(this, title, filters, "identity", [=, this](const QString& path) {
                    try {
                        save(Destination{path}.protect(run));
                    } catch (const Error& error) {
                        emit failed(error);
                    }
                });
            });
        };
        const auto as = [run](Settings::Format format) {
            return [=](const Destination& to) { write(identity::Result::of(run), format, to); };
        };
        add("Heat map", {"SVG (*.svg)", "PDF (*.pdf)", "PNG (*.png)"},
            [run](const Destination& to) { saveHeatMap(run, to); });
        add("Table of pairs", {"Tab-separated (*.tsv)"}, as(Settings::Format::Table));
        if (settings.againstPaths.isEmpty()) {
            add("Groups", {"Tab-separated (*.tsv)"},
                [run, threshold = settings.threshold](const Destination& to) {
                    writeGroups(identity::Result::of(run), threshold, to);
                });
            add("Matrix", {"PHYLIP (*.phy)"}, as(Settings::Format::Phylip));
            add("Tree", {"Newick (*.nwk)"}, as(Settings::Format::Newick));
        }
        return button;
    }

    FileBox* m_genomes =
        new FileBox("Genomes", "Drop a folder of assemblies here, or their files", sequenceFilters(), true);
    FileBox* m_against =
        new FileBox("Against", "Leave this empty to compare all with all", sequenceFilters(), true);
    SettingsForm* m_form = new SettingsForm(identity::settingTable(), {[this] {
                                                return QJsonObject{{"genomes", encode(m_genomes->paths())},
                                                                   {"against", encode(m_against->paths())}};
                                            }});
    QPushButton* m_run = makeMainButton("Compare all");
    QLabel* m_hint = new Label({}, Label::Style::Muted);
    BackgroundTask m_pairTask{[this](const Error& error) { emit failed(error); }};
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::identity::Registration::page()
{
    return {[](ui::GpuWatcher* /*watcher*/) -> ui::Page* { return new ui::IdentityPage; }, ui::drawHeatMap,
            "Find which genomes are the same strain",
            "The identity (ANI) of every pair, with groups, a tree and a heat map"};
}
