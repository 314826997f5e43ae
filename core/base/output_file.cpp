#include "core/base/output_file.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/printable.h"
#include "core/base/system.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cstdio>

namespace warpbench {
namespace {

constexpr auto writeMode = QIODevice::WriteOnly | QIODevice::Unbuffered;

Error cannotWrite(const QString& name, const QString& cause, const QString& advice = {})
{
    return {ErrorCode::Failed, QString("Cannot write %1: %2.").arg(name, cause), advice};
}

} // namespace

OutputFile::OutputFile(const QString& path, std::function<void()> guard)
    : m_name(path), m_guard(std::move(guard))
{
    if (m_guard)
        m_guard();
    if (path == "-" || path == "/dev/stdout") {
        m_name = "to standard output";
        auto file = std::make_unique<QFile>();
        if (file->open(fileno(stdout), writeMode))
            m_initialSize = file->size();
        m_device = std::move(file);
    } else {
        requireWritable(path);
        // Renaming over a pipe or a device would replace it.
        if (isDevice(path))
            m_device = std::make_unique<QFile>(path);
        else
            m_device = std::make_unique<QSaveFile>(path);
        m_device->open(writeMode);
    }
    if (!m_device->isOpen())
        fail();
}

OutputFile::~OutputFile()
{
    if (!m_isPartial || qobject_cast<QSaveFile*>(m_device.get()))
        return;
    const QByteArray trailer = "\nERROR: warpbench stopped early, and this output is incomplete.\n";
    if (m_device->write(trailer) != trailer.size() && !m_device->isSequential())
        m_device->resize(m_initialSize); // A full disk has no room even for the warning.
}

void OutputFile::write(std::string_view bytes)
{
    const std::string escaped = m_escapes ? printable(bytes) : std::string();
    if (m_escapes)
        bytes = escaped;
    const auto size = static_cast<qint64>(bytes.size());
    m_isPartial = m_isPartial || size > 0;
    // A write that fills the disk comes back short, and only the next one says why.
    for (qint64 done = 0; done < size;) {
        const qint64 written = m_device->write(bytes.data() + done, size - done);
        if (written <= 0)
            fail();
        done += written;
    }
}

void OutputFile::escapeOnTerminal()
{
    m_escapes = m_device->handle() == fileno(stdout) && isTerminal(stdout);
}

void OutputFile::commit()
{
    if (m_guard)
        m_guard();
    if (auto* file = qobject_cast<QSaveFile*>(m_device.get()); file && !file->commit())
        fail();
    m_isPartial = false;
}

void OutputFile::fail() const
{
    throw cannotWrite(m_name, m_device->errorString(),
                      m_device->error() == QFileDevice::ResourceError
                          ? "Free some space there, or write to another disk."
                          : "");
}

void requireWritable(const QString& path)
{
    if (isDevice(path))
        return;
    requireUtf8Path(path);
    const QFileInfo file(path);
    if (file.isSymbolicLink()) // Qt writes to the name that it reads in the link.
        requireUtf8Path(file.symLinkTarget());
    if (path.startsWith(':')) // Qt takes that for a file inside the program.
        throw cannotWrite(path, "its name begins with a colon", "Write it as ./" + path + '.');
    const QFileInfo folder(file.absolutePath());
    if (file.isDir())
        throw cannotWrite(path, "it is a folder");
    if (!folder.isDir())
        throw cannotWrite(path, "its folder does not exist");
    if (!(file.exists() ? file : folder).isWritable())
        throw cannotWrite(path, file.exists() ? "it is read-only" : "its folder is read-only");
}

void writeFile(const QString& path, QByteArrayView content)
{
    OutputFile file(path);
    file.write({content.data(), static_cast<std::size_t>(content.size())});
    file.commit();
}

} // namespace warpbench
