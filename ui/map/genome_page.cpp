#include "core/align/settings.h"
#include "core/base/file_names.h"
#include "core/genome/sequence/annotation.h"
#include "core/genome/sequence/file_suffix.h"
#include "core/map/describe.h"
#include "core/map/map_job.h"
#include "core/map/result.h"
#include "core/output/file_content.h"
#include "core/variants/settings.h"
#include "registry.h"
#include "ui/align/match_explorer.h"
#include "ui/align/plot_export.h"
#include "ui/align/result_view.h"
#include "ui/map/genome_form.h"
#include "ui/report/run_view.h"
#include "ui/variants/variants_view.h"
#include "ui/widgets/page.h"
#include "ui/widgets/settings_form.h"

namespace warpbench::ui {
namespace {

bool hasDotPlot(const Run& mapping)
{
    return !decode<map::Mapping>(mapping.result["mapping"]).isOfReads && mapping.result["matches"] != 0;
}

/// The page of all jobs that compare sequences.
class GenomePage : public Page {
public:
    GenomePage() : Page("Genomes", align::jobKind, {map::jobKind, variants::jobKind}), m_form(new GenomeForm)
    {
        setStartView(m_form);
        connect(this, &Page::busyChanged, m_form, &GenomeForm::setBusy);
        connect(m_form, &GenomeForm::submitted, this, &GenomePage::submit);
        connect(m_form, &GenomeForm::exampleRequested, this, &GenomePage::runExample);
        connect(m_form, &GenomeForm::fileChosen, this, &GenomePage::importFile);
    }

    void showRun(const QString& projectPath, const Run& run) override
    {
        m_form->forgetOutput(run.request.settings["output"].toString());
        if (run.request.kind == variants::jobKind)
            setResultView(viewVariants(projectPath, run));
        else
            setResultView(run.request.kind == map::jobKind ? viewMapping(projectPath, run)
                                                           : viewAlignment(projectPath, run));
    }

    void setJobHost(const JobHost& jobHost) override { m_form->setJobHost(jobHost); }

    Claim claimOn(const QString& path) const override
    {
        if (contentOf(path) == Content::Sequences || map::isImportable(path) ||
            genome::AnnotationFile::hasOnlyFeatures(path))
            return Claim::Sure;
        return path.contains(genome::sequenceSuffix()) ? Claim::Likely : Claim::IfOnShow;
    }

    void takeFiles(const QStringList& paths) override
    {
        QStringList sequences;
        for (const QString& path : paths) {
            if (map::isImportable(path))
                importFile(path);
            else
                sequences << path;
        }
        m_form->addFiles(sequences);
        if (!sequences.isEmpty())
            emit startRequested();
    }

    void runExample() override
    {
        try {
            emit jobRequested({align::jobKind, align::writeExample().toJson()}, true);
        } catch (const Error& error) {
            emit failed(error);
        }
    }

private:
    void submit()
    try {
        const Request request = m_form->options().request();
        align::requireFittingName(request.settings["output"].toString(),
                                  request.settings["format"].toString().split('.'));
        emit jobRequested(request, false);
    } catch (const Error& error) {
        emit failed(error);
    }

    void importFile(const QString& path)
    {
        map::Settings settings;
        settings.importPath = path;
        emit localJobRequested({map::jobKind, settings.toJson()});
    }

    /// `repeated` has the run's inputs by their whole paths.
    QWidget* changeOptionsOf(const Run& run, const QJsonObject& repeated)
    {
        return makeChangeOptions([this, saved = run.request, settings = repeated]() mutable {
            const QString output = saved.settings["output"].toString();
            settings["output"] = output.isEmpty() || output == "-" ? QString() : nextFreePath(output);
            settings["format"] = saved.settings["format"];
            m_form->setRequest({saved.kind, settings});
        });
    }

    QWidget* viewMapping(const QString& projectPath, const Run& run)
    {
        const map::Settings settings = map::repeatedSettings(run);
        const Description description = map::describe(run);
        QList<RunTab> tabs;
        if (hasDotPlot(run)) {
            auto* explorer = new MatchExplorer(projectPath, run);
            connect(explorer, &MatchExplorer::failed, this, &Page::failed);
            tabs << RunTab{"Dot plot", explorer};
        }
        QList<QWidget*> controls;
        if (settings.importPath.isEmpty())
            controls << changeOptionsOf(run, settings.toJson());
        return makeRunView(description, controls, tabs);
    }

    QWidget* viewVariants(const QString& projectPath, const Run& run)
    {
        auto* view = new VariantsView(projectPath, run,
                                      changeOptionsOf(run, variants::repeatedSettings(run).toJson()));
        connect(view, &VariantsView::failed, this, &Page::failed);
        return view;
    }

    QWidget* viewAlignment(const QString& projectPath, const Run& run)
    {
        const align::Settings settings = align::repeatedSettings(run);
        auto* view = new ResultView(projectPath, run, changeOptionsOf(run, settings.toJson()));
        connect(view, &ResultView::failed, this, &Page::failed);
        connect(view, &ResultView::comparisonRequested, this, [this, both = settings]() mutable {
            both.compareDevices = true;
            if (both.device.kind == DeviceChoice::Kind::Cpu)
                both.device = {};
            emit jobRequested({align::jobKind, both.toJson()}, false);
        });
        return view;
    }

    GenomeForm* m_form;
};

RunPicture drawMapping(const Project& project, const Run& run, int width, Anonymiser* anonymiser)
{
    return hasDotPlot(run) ? drawDotPlot(project, run, width, anonymiser) : RunPicture();
}

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::map::Registration::page()
{
    return {[](ui::GpuWatcher* /*watcher*/) -> ui::Page* { return new ui::GenomePage; }, ui::drawMapping,
            "Compare genomes or reads with a reference",
            "Map contigs or long reads, call variants, find broken genes, or draw a dot plot"};
}
