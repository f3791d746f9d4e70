#include "support/walk/walk.h"

#define TOGGLES_LAMP "'on_click':[{'do':'toggle','target':'lamp'}]"

const char every_role[] =
    "{'id':'f','type':'frame','w':640,'h':480},"
    "{'id':'line','type':'textbox','parent':'f','name':'line','x':20,'y':20,'w':200,'h':36,"
    "'placeholder':'Name'},"
    "{'id':'key','type':'textbox','parent':'f','name':'key','x':240,'y':24,'w':150,'h':36,"
    "'password':true},"
    "{'id':'lines','type':'textbox','parent':'f','x':410,'y':20,'w':200,'h':60,'multiline':true},"
    "{'id':'check','type':'checkbox','parent':'f','name':'check','x':20,'y':100,'label':'Check'},"
    "{'id':'flip','type':'switch','parent':'f','name':'flip','x':240,'y':100,'label':'Flip'},"
    "{'id':'off','type':'checkbox','parent':'f','x':410,'y':100,'label':'Off','disabled':true},"
    "{'id':'pick','type':'select','parent':'f','name':'pick','x':20,'y':140,"
    "'options':['Tea','For {line}','Milk']},"
    "{'id':'level','type':'slider','parent':'f','name':'level','x':220,'y':148,'w':200,"
    "'label':'Level','step':5," TOGGLES_LAMP "},"
    "{'id':'bar','type':'progress','parent':'f','x':440,'y':148,'w':180,'follows':'level'},"
    "{'id':'radio','type':'radio','parent':'f','name':'radio','x':20,'y':200,'h':84,'selected':-1,"
    "'options':['One','Two','Three']},"
    "{'id':'tabs','type':'tabs','parent':'f','name':'tabs','x':240,'y':200,'w':270,"
    "'options':['A','B','C']," TOGGLES_LAMP "},"
    "{'id':'list','type':'list','parent':'f','name':'list','x':20,'y':300,'w':200,'h':96,"
    "'options':['Ant','Bee','Cat','Dog','Eel']},"
    "{'id':'table','type':'table','parent':'f','name':'table','x':240,'y':300,'w':280,'h':96,"
    "'rows':['Who | Role','Ada | Admin','Bo | {line}','Cy']},"
    "{'id':'go','type':'button','parent':'f','x':530,'y':300,'w':90,'label':'Go "
    "{radio}'," TOGGLES_LAMP "},"
    "{'id':'lamp','type':'rect','parent':'f','x':540,'y':200,'w':60,'h':40,'label':'Lit',"
    "'hidden':true},"
    "{'id':'all','type':'text','parent':'f','x':20,'y':420,"
    "'text':'{line} {key} {check} {flip} {pick} {level} {radio} {tabs} {list} {table} {none}'}";

const Move every_role_walk[] = {
    {PRESS, .text = "Tab"},
    {TYPE_IN, .text = "é{key}"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "lamp", .text = "Lit"},
    {PRESS, .text = "Tab"},
    {TYPE_IN, .text = "pä"},
    {PRESS, .text = "Tab"},
    {TYPE_IN, .text = "a"},
    {PRESS, .text = "Enter"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Space"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Enter"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Down"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "End"},
    {PRESS, .text = "Left"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Down"},
    {PRESS, .text = "Up"},
    {PRESS, .text = "Right"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Left"},
    {SEE, .id = "lamp", .text = "Lit"},
    {PRESS, .text = "Right"},
    {MISS, .id = "lamp"},
    {PRESS, .text = "Space"},
    {SEE, .id = "lamp", .text = "Lit"},
    {PRESS, .text = "Tab"},
    {TYPE_IN, .text = "e"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Down"},
    {PRESS, .text = "Down"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Space"},
    {MISS, .id = "lamp"},
    {PRESS, .text = "Shift+Tab"},
    {SEE, .id = "all", .text = "é{key} •• yes yes For é{key} 95 Two B Eel Bo {none}"},
    {SEE, .id = "go", .text = "Go Two"},

    {CLICK, .id = "check"},
    {CLICK, .id = "flip"},
    {CLICK, .id = "off"},
    {CLICK, .id = "level", .off_center = {13, 0}},
    {SEE, .id = "lamp", .text = "Lit"},
    {CLICK, .id = "level", .off_center = {75, 0}},
    {CLICK, .id = "radio", .off_center = {0, 28}},
    {CLICK, .id = "tabs", .off_center = {90, 0}},
    {SEE, .id = "lamp", .text = "Lit"},
    {CLICK, .id = "list"},
    {CLICK, .id = "table", .off_center = {0, -32}},
    {CLICK, .id = "table"},
    {SEE, .id = "all", .text = "é{key} •• no no For é{key} 85 Three C Dog Ada {none}"},
    {WALK_END, .id = NULL},
};

const char every_step[] =
    "{'id':'f','type':'frame','w':600,'h':400},"
    "{'id':'t','type':'textbox','parent':'f','name':'t','x':20,'y':20},"
    "{'id':'c','type':'checkbox','parent':'f','name':'c','x':20,'y':70},"
    "{'id':'n','type':'slider','parent':'f','name':'n','x':20,'y':100},"
    "{'id':'s','type':'select','parent':'f','name':'s','x':20,'y':130,'options':['a','b','"
    "c']},"
    "{'id':'m1','type':'textbox','name':'m1'},{'id':'m2','type':'textbox','name':'m2'},"
    "{'id':'m3','type':'textbox','name':'m3'},{'id':'m4','type':'textbox','name':'m4'},"
    "{'id':'m5','type':'textbox','name':'m5'},{'id':'m6','type':'textbox','name':'m6'},"
    "{'id':'m7','type':'textbox','name':'m7'},{'id':'m8','type':'textbox','name':'m8'},"
    "{'id':'marks','type':'text','parent':'f','x':20,'y':360,"
    "'text':'{m1},{m2},{m3},{m4},{m5},{m6},{m7},{m8}'},"
    "{'id':'test','type':'rect','parent':'f','x':300,'y':20,'w':100,'h':40,'on_click':["
    "{'do':'set','target':'m1','value':'T','if':{'name':'t','is':'empty'}},"
    "{'do':'set','target':'m2','value':'T','if':{'name':'t','is':'filled'}},"
    "{'do':'set','target':'m3','value':'T','if':{'name':'c','is':'unchecked'}},"
    "{'do':'set','target':'m4','value':'T','if':{'name':'c','is':'checked'}},"
    "{'do':'set','target':'m5','value':'T','if':{'name':'n','equals':'100'}},"
    "{'do':'set','target':'m6','value':'T','if':{'name':'s','equals':'c'}},"
    "{'do':'set','target':'m7','value':'T','if':{'name':'t','equals':1.5}},"
    "{'do':'set','target':'m8','value':'T','if':{'name':'gone','is':'empty'}}]},"
    "{'id':'group','type':'group','parent':'f','on_click':[{'do':'back'},"
    "{'do':'set','target':'t','value':1.5},{'do':'set','target':'c','value':'on'},"
    "{'do':'set','target':'n','value':250},{'do':'set','target':'n','value':'x'},"
    "{'do':'set','target':'s','value':2},{'do':'set','target':'s','value':'z'},"
    "{'do':'set','target':'member','value':'<b>{s}'},{'do':'show','target':'gone'}]},"
    "{'id':'member','type':'ellipse','parent':'group','x':300,'y':80,'w':100,'h':60,'fill':'#fc0',"
    "'label':'Set'},"
    "{'id':'open','type':'button','parent':'f','x':300,'y':160,'angle':20,"
    "'on_click':[{'do':'show','target':'sheet'}]},"
    "{'id':'caption','type':'text','parent':'f','x':340,'y':170,'text':'Open'},"
    "{'id':'sheet','type':'group','parent':'f','hidden':true},"
    "{'id':'scrim','type':'rect','parent':'sheet','w':600,'h':340,'fill':'#00000088'},"
    "{'id':'close','type':'button','parent':'sheet','x':440,'y':260,'label':'Close','on_click':["
    "{'do':'hide','target':'sheet'},{'do':'goto','target':'return'},"
    "{'do':'show','target':'sheet'}]},"
    "{'id':'g','type':'frame','x':700,'w':300,'h':200,'hidden':true},"
    "{'id':'return','type':'button','parent':'g','x':720,'y':20,'label':'Back from {t}',"
    "'on_click':[{'do':'back'}]}";

const Move every_step_walk[] = {
    {CLICK, .id = "test"},
    {SEE, .id = "marks", .text = "T,,T,,,,,"},
    {CLICK, .id = "member"},
    {SEE, .id = "member", .text = "<b>c"},
    {CLICK, .id = "test"},
    {SEE, .id = "marks", .text = "T,T,T,T,T,T,T,"},
    {CLICK, .id = "open"},
    {SEE, .id = "close", .text = "Close"},
    {CLICK, .id = "c"}, /* which the sheet covers */
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "return", .text = "Back from 1.5"},
    {CLICK, .id = "return"},
    {SEE, .id = "t", .text = "1.5"},
    {MISS, .id = "close"},
    {WALK_END, .id = NULL},
};

#define OPENS_G "'on_click':[{'do':'goto','target':'g'}]"

const char menus[] =
    "{'id':'f','type':'frame','w':600,'h':400},"
    "{'id':'list','type':'list','parent':'f','name':'list','x':20,'y':20,"
    "'options':['Ant','Bee','Cat']," OPENS_G "},"
    "{'id':'table','type':'table','parent':'f','name':'table','x':260,'y':20,"
    "'rows':['Who','Ada','Bo']," OPENS_G "},"
    "{'id':'here','type':'text','parent':'f','x':20,'y':300,'text':'{list} {table}'},"
    "{'id':'g','type':'frame','x':700,'w':600,'h':400},"
    "{'id':'radio','type':'radio','parent':'g','name':'radio','x':720,'y':20,"
    "'options':['One','Two','Three'],'on_click':[{'do':'back'}]},"
    "{'id':'there','type':'text','parent':'g','x':720,'y':300,'text':'{list} {table} {radio}'}";

const Move menus_walk[] = {
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Down"},
    {TYPE_IN, .text = "c"},
    {PRESS, .text = "Up"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "End"},
    {SEE, .id = "here", .text = "Bee Bo"},
    {PRESS, .text = "Enter"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "End"},
    {SEE, .id = "there", .text = "Bee Bo Three"},
    {PRESS, .text = "Space"},
    {SEE, .id = "here", .text = "Bee Bo"},
    {CLICK, .id = "table", .off_center = {0, -16}},
    {SEE, .id = "there", .text = "Bee Ada Three"},
    {WALK_END, .id = NULL},
};
