#include "ui/kernel/source_document.h"

#include "core/base/file_names.h"
#include "core/base/folders.h"
#include "core/base/output_file.h"
#include "core/kernel/source/sources.h"
#include "ui/kernel/code_views.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace warpbench::ui {
namespace {

QDir draftFolder()
{
    return {dataFolder() + "/drafts", "*.json", QDir::Time, QDir::Files};
}

std::unique_ptr<QLockFile> lockFor(const QString& draftPath)
{
    auto lock = std::make_unique<QLockFile>(draftPath + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

} // namespace

SourceDocument::SourceDocument(SourceEditor* editor, QObject* parent) : QObject(parent), m_editor(editor)
{
    for (QTimer* timer : {&m_draftTimer, &m_fileTimer}) {
        timer->setSingleShot(true);
        timer->setInterval(200);
    }
    connect(&m_draftTimer, &QTimer::timeout, this, &SourceDocument::writeDraft);
    connect(&m_fileTimer, &QTimer::timeout, this, &SourceDocument::followFile);
    // Many editors save by putting a new file in the old one's place, which only its folder notices.
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_fileTimer, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_fileTimer, qOverload<>(&QTimer::start));
    connect(editor, &SourceEditor::textChanged, this, [this] {
        m_text = m_editor->text();
        emit changed();
    });
    connect(this, &SourceDocument::changed, this, [this] {
        if (!m_draftTimer.isActive())
            m_draftTimer.start();
    });
}

SourceDocument::~SourceDocument()
{
    blockSignals(true);
    writeDraft();
}

bool SourceDocument::hasFile() const
{
    return QDir::isAbsolutePath(m_path);
}

/// Letters that were not UTF-8 have been replaced.
bool SourceDocument::canSaveInPlace() const
{
    return hasFile() && !m_isInConflict && !m_savedText.contains(QChar::ReplacementCharacter);
}

bool SourceDocument::takeUpDraft()
{
    for (const QFileInfo& info : draftFolder().entryInfoList()) {
        QFile file(info.filePath());
        m_draftLock = lockFor(info.filePath());
        if (!m_draftLock || !file.open(QIODevice::ReadOnly))
            continue;
        const QJsonObject draft = QJsonDocument::fromJson(file.readAll()).object();
        m_draftPath = info.filePath();
        take(draft["path"].toString("kernel.cu"), draft["saved"].toString(), draft["text"].toString());
        followFile();
        return true;
    }
    return false;
}

void SourceDocument::start(const QString& name, const QString& text)
{
    take(QFileInfo(name).fileName(), text, text);
}

void SourceDocument::open(const QString& path)
{
    const QString text = kernel::readSourceFile(path, {});
    take(QFileInfo(path).absoluteFilePath(), text, text);
}

void SourceDocument::saveAs(const QString& path)
{
    const bool isFromWindows = hasFile() && readFileStart(m_path, 1 << 16).contains("\r\n");
    writeFile(path, m_text.toUtf8().replace("\n", isFromWindows ? "\r\n" : "\n"));
    take(QFileInfo(path).absoluteFilePath(), m_text, m_text);
}

void SourceDocument::take(const QString& path, const QString& savedText, const QString& text)
{
    const bool isAnother = path != m_path;
    m_path = path;
    m_savedText = savedText;
    m_isInConflict = false;
    if (text != m_text) {
        m_editor->replaceText(text);
        if (isAnother) { // Undoing must not bring one file's text into another.
            m_editor->setCursorPosition(0, 0);
            m_editor->SendScintilla(SourceEditor::SCI_EMPTYUNDOBUFFER);
        }
    }
    watch();
    emit changed();
}

void SourceDocument::watch()
{
    for (const QString& old : m_watcher.files() + m_watcher.directories())
        m_watcher.removePath(old);
    if (hasFile())
        m_watcher.addPaths({m_path, QFileInfo(m_path).path()});
}

void SourceDocument::followFile()
try {
    watch();
    if (!hasFile())
        return;
    const QString text = QFile::exists(m_path) ? kernel::readSourceFile(m_path, {}) : QString();
    if (text.isEmpty()) // The editor now has the only copy.
        m_savedText.clear();
    else if (text != m_savedText && (!isModified() || text == m_text))
        take(m_path, text, text);
    m_isInConflict = text != m_savedText;
    emit changed();
} catch (const Error& error) {
    emit failed(error);
}

void SourceDocument::writeDraft()
try {
    if (!isModified()) {
        if (!m_draftPath.isEmpty())
            QFile::remove(m_draftPath);
        return;
    }
    if (m_draftPath.isEmpty()) {
        QDir().mkpath(draftFolder().path());
        m_draftPath = draftFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
        m_draftLock = lockFor(m_draftPath);
    }
    writeFile(
        m_draftPath,
        QJsonDocument(QJsonObject{{"path", m_path}, {"saved", m_savedText}, {"text", m_text}}).toJson());
} catch (const Error& error) {
    emit failed(error);
}

} // namespace warpbench::ui
