set(qtHeaders <Eigen/Core> <QPainter> <QWidget> <functional> <map> <set> <variant>)

add_layer(figure figure)
target_link_libraries(wganscape_figure PUBLIC wganscape::core Qt6::Gui PRIVATE PNG::PNG)
target_precompile_headers(wganscape_figure PRIVATE <QPainter>)

add_layer(charts charts)
target_link_libraries(wganscape_charts PUBLIC wganscape::figure PRIVATE Qt6::Charts)

add_layer(views views)
target_link_libraries(wganscape_views PUBLIC wganscape::scene wganscape::charts PRIVATE Qt6::Svg Qt6::Widgets fmt::fmt TBB::tbb)
target_precompile_headers(wganscape_views PRIVATE ${qtHeaders})

add_layer(session session)
target_link_libraries(wganscape_session PUBLIC wganscape::views PRIVATE fmt::fmt)
target_precompile_headers(wganscape_session PRIVATE <Eigen/Core> <QPainter> <QTimer>)

add_layer(widgets widgets)
target_link_libraries(wganscape_widgets PUBLIC wganscape::session Qt6::Widgets)
target_precompile_headers(wganscape_widgets PRIVATE ${qtHeaders} <QTimer> <QUndoStack> <QFormLayout> <thread>)

set_target_properties(wganscape_session wganscape_widgets PROPERTIES AUTOMOC ON)
