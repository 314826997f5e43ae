#include "ui/plots/svg_writer.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPaintEngine>
#include <QPainterPath>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace warpbench::ui {
namespace {

using Attributes = QList<std::pair<const char*, QString>>;

QString textOf(std::initializer_list<double> numbers)
{
    QStringList words;
    for (const double number : numbers)
        words << QString::number(number, 'g', 7);
    return words.join(' ');
}

QString withoutControls(QString text)
{
    return text.remove(QRegularExpression(R"([\x00-\x1f\x{fffe}\x{ffff}])"));
}

Attributes boundsOf(const QRectF& rect)
{
    return {{"x", textOf({rect.x()})},
            {"y", textOf({rect.y()})},
            {"width", textOf({rect.width()})},
            {"height", textOf({rect.height()})}};
}

class SvgDevice : public QPaintDevice, private QPaintEngine {
public:
    SvgDevice(QSize size, int dotsPerInch, const QString& title)
        : QPaintEngine(AllFeatures), m_size(size), m_dotsPerInch(dotsPerInch)
    {
        m_xml.setAutoFormatting(true);
        open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                     {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                     {"viewBox", "0 0 " + textOf({1.0 * size.width(), 1.0 * size.height()})}});
        m_xml.writeTextElement("desc", "Made by Warpbench"); // By this a later plot may replace it.
        m_xml.writeTextElement("title", withoutControls(title));
        open("g", {});
    }

    QByteArray finish()
    {
        m_xml.writeEndDocument();
        return m_bytes;
    }

    QPaintEngine* paintEngine() const override { return m_engine; }

protected:
    int metric(PaintDeviceMetric which) const override
    {
        if (which == PdmWidth || which == PdmHeight)
            return which == PdmWidth ? m_size.width() : m_size.height();
        if (which >= PdmDpiX && which <= PdmPhysicalDpiY)
            return m_dotsPerInch;
        return which == PdmDevicePixelRatioScaled ? static_cast<int>(devicePixelRatioFScale()) : 1;
    }

private:
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}

    void drawPath(const QPainterPath& path) override { write(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        write(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawPixmap(const QRectF& rect, const QPixmap& pixmap, const QRectF& part) override
    {
        QBuffer png;
        pixmap.copy(part.toRect()).save(&png, "PNG");
        write("image",
              boundsOf(rect) + Attributes{{"preserveAspectRatio", "none"},
                                          {"image-rendering", "optimizeSpeed"},
                                          {"xlink:href", "data:image/png;base64," + png.data().toBase64()}});
    }

    void drawTextItem(const QPointF& point, const QTextItem& item) override
    {
        const QFontInfo font(item.font());
        write("text",
              {{"x", textOf({point.x()})},
               {"y", textOf({point.y()})},
               {"fill", painter()->pen().color().name()},
               {"font-family", font.family() + ", sans-serif"},
               {"font-size", QString::number(font.pixelSize())},
               {"font-weight", QString::number(font.weight())}},
              withoutControls(item.text()));
    }

    void write(const QPainterPath& path, const QBrush& brush)
    {
        QStringList steps;
        for (int index = 0; index < path.elementCount(); ++index) {
            const QPainterPath::Element step = path.elementAt(index);
            steps << QString("MLC ").at(step.type) + textOf({step.x, step.y});
        }
        const QPen pen = painter()->pen();
        write("path", {{"d", steps.join("")},
                       {"fill", brush.style() == Qt::NoBrush ? "none" : brush.color().name()},
                       {"fill-opacity", textOf({brush.color().alphaF()})},
                       {"stroke", pen.style() == Qt::NoPen ? "none" : pen.color().name()},
                       {"stroke-opacity", textOf({pen.color().alphaF()})},
                       {"stroke-width", textOf({pen.widthF() > 0 ? pen.widthF() : 1})},
                       {"stroke-linecap", pen.capStyle() == Qt::FlatCap ? "butt" : "round"}});
    }

    void write(const char* name, const Attributes& attributes, const QString& text = {})
    {
        const QTransform& by = painter()->transform();
        if (const QRectF clip =
                painter()->hasClipping() ? by.mapRect(painter()->clipBoundingRect()) : QRectF();
            std::exchange(m_clip, clip) != clip)
            beginClip();
        open(name, attributes);
        if (!by.isIdentity())
            m_xml.writeAttribute(
                "transform",
                "matrix(" + textOf({by.m11(), by.m12(), by.m21(), by.m22(), by.dx(), by.dy()}) + ')');
        if (!text.isEmpty())
            m_xml.writeCharacters(text);
        m_xml.writeEndElement();
    }

    void beginClip()
    {
        m_xml.writeEndElement();
        const QString id = QString("clip%1").arg(++m_clipCount);
        open("clipPath", {{"id", id}});
        open("rect", boundsOf(m_clip.isNull() ? QRectF({}, m_size) : m_clip));
        m_xml.writeEndElement();
        m_xml.writeEndElement();
        open("g", {{"clip-path", "url(#" + id + ')'}});
    }

    void open(const char* name, const Attributes& attributes)
    {
        m_xml.writeStartElement(name);
        for (const auto& [key, value] : attributes)
            m_xml.writeAttribute(key, value);
    }

    QPaintEngine* m_engine = this;
    QSize m_size;
    int m_dotsPerInch;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml{&m_bytes};
    QRectF m_clip;
    int m_clipCount = 0;
};

} // namespace

QByteArray drawnAsSvg(QSize size, int dotsPerInch, const QString& title,
                      const std::function<void(QPaintDevice*)>& paint)
{
    SvgDevice device(size, dotsPerInch, title);
    paint(&device);
    return device.finish();
}

} // namespace warpbench::ui
