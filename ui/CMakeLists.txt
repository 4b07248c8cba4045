add_layer(figure figure)
target_link_libraries(wganscape_figure PUBLIC wganscape::core Qt6::Gui)

add_layer(charts charts)
target_link_libraries(wganscape_charts PUBLIC wganscape::figure PRIVATE Qt6::Charts)

add_layer(views views)
target_link_libraries(wganscape_views PUBLIC wganscape::scene wganscape::charts PRIVATE Qt6::Svg Qt6::Widgets fmt::fmt TBB::tbb)

add_layer(session session)
target_link_libraries(wganscape_session PUBLIC wganscape::views PRIVATE fmt::fmt)

add_layer(widgets widgets)
target_link_libraries(wganscape_widgets PUBLIC wganscape::session Qt6::Widgets)

# moc reads only these layers' own headers, so they need not wait for those beneath to be compiled.
set_target_properties(wganscape_session wganscape_widgets PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
optimise_lightly(wganscape_session wganscape_widgets)
