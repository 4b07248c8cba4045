#include "ui/widgets/dialogs.h"

#include <QDialog>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace wganscape {

void showHelp(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("helpDialog");
    dialog->setWindowTitle(QObject::tr("wganscape Help"));
    dialog->resize(800, 620);
    auto* pages = new QTextBrowser;
    pages->setAccessibleName(QObject::tr("The manual"));
    pages->setOpenExternalLinks(true);
    pages->document()->setDocumentMargin(14);
    pages->setSource(QUrl("qrc:/docs/window.md"));
    (new QVBoxLayout(dialog))->addWidget(pages);
    dialog->show();
}

} // namespace wganscape
