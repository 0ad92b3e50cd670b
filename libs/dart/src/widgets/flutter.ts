import { wordSet } from '@maestrosmith/language';

// What is known of Flutter's own widgets. Nothing is assumed of one that is not here.

/** Controls whatever their arguments. Each is a box. */
export const CONTROLS = wordSet(`
  ElevatedButton FilledButton OutlinedButton TextButton IconButton FloatingActionButton MaterialButton RawMaterialButton
  BackButton CloseButton DrawerButton EndDrawerButton PopupMenuButton MenuItemButton SubmenuButton CheckboxMenuButton
  RadioMenuButton SegmentedButton ToggleButtons DropdownButton DropdownButtonFormField DropdownMenu TextField
  TextFormField EditableText SearchBar Checkbox Radio Switch CheckboxListTile RadioListTile SwitchListTile Slider
  RangeSlider ActionChip ChoiceChip FilterChip InputChip ExpansionTile SimpleDialogOption CupertinoButton
  CupertinoTextField CupertinoTextFormFieldRow CupertinoSearchTextField CupertinoSwitch CupertinoCheckbox CupertinoRadio
  CupertinoSlider CupertinoSegmentedControl CupertinoSlidingSegmentedControl CupertinoDialogAction
  CupertinoActionSheetAction`);

/**
 * Controls that cannot be wrapped, with the arguments that can bear the identifier. Their parent takes them by type,
 * or, for `ExpansionTile`, the middle of the whole is not what opens it.
 */
export const ITEMS: Record<string, string[] | undefined> = {
  BottomNavigationBarItem: ['icon', 'activeIcon'],
  NavigationDestination: ['icon', 'selectedIcon'],
  NavigationRailDestination: ['icon', 'selectedIcon'],
  NavigationDrawerDestination: ['label'],
  Tab: ['icon', 'child'],
  ButtonSegment: ['label', 'icon'],
  PopupMenuItem: ['child'],
  CheckedPopupMenuItem: ['child'],
  ExpansionTile: ['title'],
  SnackBarAction: [],
};

/** Each lays itself out as a box and asks nothing of its parent, and so must its `child`. */
const FRAMES = wordSet(`
  Align AnimatedAlign AnimatedOpacity AnimatedPadding AnimatedScale AnimatedSize AnimatedSlide AnimatedRotation
  AspectRatio AbsorbPointer BackdropFilter Card Center ClipOval ClipPath ClipRRect ClipRect ColoredBox ConstrainedBox
  CustomPaint DecoratedBox Dialog Dismissible Drawer DrawerHeader BottomAppBar FadeTransition FittedBox
  FractionallySizedBox GestureDetector Hero IgnorePointer Ink InkResponse InkWell InputDecorator IntrinsicHeight
  IntrinsicWidth LimitedBox Listener Material MergeSemantics ExcludeSemantics MouseRegion Offstage Opacity OverflowBox
  Padding PhysicalModel RepaintBoundary RotatedBox RotationTransition SafeArea ScaleTransition
  Scrollbar Semantics ShaderMask SingleChildScrollView SizedBox SizeTransition SlideTransition Transform
  UnconstrainedBox CircleAvatar CupertinoPageScaffold TapRegion`);

/** Boxes whose children are all plain boxes. */
const LISTS = wordSet('ListView GridView PageView Wrap OverflowBar ListBody ReorderableListView AnimatedList');

const OTHER_BOXES = wordSet(`
  Row Column Flex Stack IndexedStack Scaffold AppBar ListTile AlertDialog SimpleDialog CupertinoAlertDialog
  CupertinoActionSheet CupertinoListTile CupertinoListSection CupertinoFormRow CupertinoFormSection
  CupertinoNavigationBar BottomNavigationBar CupertinoTabBar NavigationBar NavigationRail NavigationDrawer TabBar
  TabBarView ButtonBar MaterialBanner SnackBar Chip GridTile GridTileBar LayoutBuilder MenuBar MenuAnchor Text
  RichText Icon Image Divider CircularProgressIndicator LinearProgressIndicator CupertinoActivityIndicator
  UserAccountsDrawerHeader AnimatedCrossFade CustomScrollView Table DataTable RefreshIndicator`);

/** These may add no box of their own, so each is whatever its content is. */
export const PROXIES = wordSet(`
  Container AnimatedContainer Builder StatefulBuilder FutureBuilder StreamBuilder ValueListenableBuilder
  ListenableBuilder AnimatedBuilder TweenAnimationBuilder Theme IconTheme DefaultTextStyle Directionality MediaQuery
  SliderTheme ListTileTheme ButtonTheme DropdownButtonHideUnderline Visibility Tooltip Form Focus FocusScope PopScope
  WillPopScope KeyedSubtree AutofillGroup NotificationListener Shortcuts Actions CallbackShortcuts KeyboardListener
  Badge PreferredSize`);

/** The same, from the packages that most apps hold their state with. */
export const STATE_PROXIES = wordSet(`
  BlocBuilder BlocConsumer BlocSelector BlocListener BlocProvider MultiBlocListener MultiBlocProvider Consumer Consumer2
  Selector ChangeNotifierProvider Obx GetBuilder GetX Observer HookBuilder`);

/** These need a certain parent, and their `child` is a plain box. */
export const PLACERS = wordSet(`
  Expanded Flexible Positioned PositionedDirectional AnimatedPositioned TableCell LayoutId SliverToBoxAdapter
  SliverFillRemaining`);

const OTHER_HOSTS = wordSet(`
  InputDecoration SliverAppBar SliverList SliverGrid SliverChildBuilderDelegate SliverChildListDelegate TableRow
  DataCell DropdownMenuItem WidgetSpan FlexibleSpaceBar Step MaterialPageRoute`);

/** These make one node of all that they hold. */
export const MERGING = wordSet('MergeSemantics SwitchListTile CheckboxListTile RadioListTile');

/** A `Container` with one of these is a frame. */
export const FRAMING = wordSet('alignment padding color decoration width height constraints margin');

export type Shape = 'widget' | 'widgets' | 'builder';

/** Wherever a class of this file has one of these arguments, it takes any widget. */
const SLOTS: Record<Shape, ReadonlySet<string>> = {
  widget: wordSet(`
    child body title subtitle leading trailing middle secondary content icon label floatingActionButton
    bottomNavigationBar bottomSheet prefix suffix prefixIcon suffixIcon replacement cancelButton header footer
    firstChild secondChild flexibleSpace currentAccountPicture`),
  widgets: wordSet('children actions persistentFooterButtons menuChildren trailing'),
  builder: wordSet('builder itemBuilder'),
};

const POSITIONAL: Record<string, Shape | undefined> = {
  DataCell: 'widget',
  SliverChildListDelegate: 'widgets',
  SliverChildBuilderDelegate: 'builder',
  Obx: 'builder',
};

export function isBoxName(name: string): boolean {
  return [CONTROLS, FRAMES, LISTS, OTHER_BOXES].some((names) => names.has(name));
}

/** Whether an argument takes any widget, a list of any, or a function that gives any. */
export function takesAny(name: string, argument: string | undefined, shape: Shape): boolean {
  if (argument === undefined) return POSITIONAL[name] === shape;
  // Its builder gives entries.
  if (name === 'PopupMenuButton' && shape === 'builder') return false;
  const isKnown =
    isBoxName(name) || name in ITEMS || [PROXIES, STATE_PROXIES, PLACERS, OTHER_HOSTS].some((names) => names.has(name));
  return isKnown && SLOTS[shape].has(argument);
}

/** Whether only a plain box can stand in an argument, so that what stands there in a working app is one. */
export function takesOnlyBoxes(name: string, argument: string | undefined): boolean {
  if (argument === 'child') return FRAMES.has(name) || PLACERS.has(name);
  return LISTS.has(name) || /^(?:Scaffold|ListTile|InputDecoration|LayoutBuilder|DataCell)$/.test(name);
}
