#include "support/walk/walk.h"

static const char counting[] =
    "{'id':'n','type':'variable','name':'count','value':0},"
    "{'id':'sum','type':'variable','name':'total','bind':{'value':'count * 12.345'}},"
    "{'id':'s','type':'stack','x':0,'y':0,'direction':'down','gap':8,'padding':16},"
    "{'id':'t','type':'text','parent':'s','text':'Total {= round(total, 2)} for "
    "{count}','bind':{'hidden':'count == 0'}},"
    "{'id':'add','type':'button','parent':'s','label':'Add','bind':{'disabled':'count >= "
    "2','fill':'if(count > 0, \\'#f00\\', \\'#00f\\')'},'on_click':["
    "{'do':'set','target':'n','to':'count + "
    "1'},{'do':'set','target':'said','value':'Dear','if':'total > 20'},"
    "{'do':'set','target':'said','to':'\\'{count} \\' + total','else':true}]},"
    "{'id':'said','type':'text','parent':'s','text':'Nothing'},"
    "{'id':'box','type':'textbox','parent':'s','name':'box','on_click':[{'do':'set','target':'n','"
    "to':'length(box)','on':'change'}]},"
    "{'id':'echo','type':'text','parent':'s','text':'','bind':{'text':'box + \\'!\\''}}";

static const Move counting_walk[] = {
    {MISS, .id = "t"},
    {CLICK, .id = "add"},
    {SEE, .id = "t", .text = "Total 12.35 for 1"},
    {SEE, .id = "said", .text = "{count} 12.345"},
    {CLICK, .id = "add"},
    {SEE, .id = "said", .text = "Dear"},
    {CLICK, .id = "add"},
    {SEE, .id = "t", .text = "Total 24.69 for 2"},
    {CLICK, .id = "box"},
    {TYPE_IN, .text = "a"},
    {SEE, .id = "t", .text = "Total 12.35 for 1"},
    {SEE, .id = "echo", .text = "a!"},
    {WALK_END, .id = NULL},
};

static const char form[] =
    "{'id':'f','type':'frame','name':'Form','w':400,'h':500},"
    "{'id':'home','type':'button','parent':'f','x':20,'y':10,'label':'Home','variant':'link','on_"
    "click':[{'do':'goto','target':'wrong'}]},"
    "{'id':'name','type':'textbox','parent':'f','x':20,'y':70,'required':true},"
    "{'id':'mail','type':'textbox','parent':'f','x':20,'y':130,'required':true,'email':true},"
    "{'id':'line','type':'text','parent':'f','x':20,'y':174,'hidden':true,'text':'No address'},"
    "{'id':'cancel','type':'button','parent':'f','x':20,'y':220,'label':'Cancel','variant':'"
    "secondary','on_click':[{'do':'goto','target':'wrong'}]},"
    "{'id':'send','type':'button','parent':'f','x':160,'y':220,'label':'Send','on_click':[{'do':'"
    "goto','target':'sent'}]},"
    "{'id':'wrong','type':'frame','x':500},"
    "{'id':'sent','type':'frame','name':'Sent','x':1000,'on_click':[{'do':'set','target':'hello','"
    "value':'Entered','on':'enter'}]},"
    "{'id':'hello','type':'text','parent':'sent','x':1020,'y':20,'text':'Hello'}";

static const Move form_walk[] = {
    {CLICK, .id = "send"},
    {SEE, .id = "line", .text = "No address"},
    {TYPE_IN, .text = "Ada"},
    {PRESS, .text = "Enter"},
    {TYPE_IN, .text = "ada@example"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "line", .text = "No address"},
    {PRESS, .text = "End"},
    {TYPE_IN, .text = ".org"},
    {MISS, .id = "line"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "hello", .text = "Entered"},
    {WALK_END, .id = NULL},
};

static const char dialogs[] =
    "{'id':'d','type':'frame','x':-500,'w':300,'h':160,'hidden':true},"
    "{'id':'ask','type':'text','parent':'d','x':-480,'y':20,'text':'Sure, {who}?'},"
    "{'id':'no','type':'button','parent':'d','x':-480,'y':100,'label':'No','on_click':[{'do':'"
    "close'}]},"
    "{'id':'yes','type':'button','parent':'d','x':-340,'y':100,'label':'Yes','on_click':[{'do':'"
    "goto','target':'b'}]},"
    "{'id':'a','type':'frame','w':400,'h':500},"
    "{'id':'open','type':'button','parent':'a','x':20,'y':20,'label':'Open','on_click':[{'do':'"
    "open','target':'d'}]},"
    "{'id':'who','type':'textbox','parent':'a','name':'who','x':20,'y':440,'text':'Ada'},"
    "{'id':'b','type':'frame','x':500},"
    "{'id':'back','type':'button','parent':'b','x':520,'y':20,'label':'Back','on_click':[{'do':'"
    "back'}]}";

static const Move dialogs_walk[] = {
    {CLICK, .id = "open"},
    {SEE, .id = "ask", .text = "Sure, Ada?"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Tab"},
    {PRESS, .text = "Enter"},
    {MISS, .id = "ask"},
    {PRESS, .text = "Enter"},
    {SEE, .id = "ask", .text = "Sure, Ada?"},
    {PRESS, .text = "Esc"},
    {MISS, .id = "ask"},
    {CLICK, .id = "open"},
    {CLICK, .id = "yes"},
    {CLICK, .id = "back"},
    {MISS, .id = "ask"},
    {SEE, .id = "open", .text = "Open"},
    {WALK_END, .id = NULL},
};

static const char instances[] =
    "{'id':'m','type':'component','direction':'right','gap':8,'hidden':true},"
    "{'id':'q','type':'variable','parent':'m','name':'q','value':1},"
    "{'id':'more','type':'button','parent':'m','label':'More','on_click':[{'do':'set','target':'q',"
    "'to':'q + 1'}]},"
    "{'id':'shown','type':'text','parent':'m','text':'{q}'},"
    "{'id':'i','type':'instance','master':'m'},{'id':'j','type':'instance','master':'m','y':60},"
    "{'id':'g','type':'group','on_click':[{'do':'hide','target':'i'}]},"
    "{'type':'ellipse','parent':'g','y':140,'w':20,'h':20},{'type':'text','parent':'g','x':100,'y':"
    "140,'text':'Away'}";

static const Move instances_walk[] = {
    {CLICK, .id = "j/more"},
    {SEE, .id = "j/shown", .text = "2"},
    {SEE, .id = "i/shown", .text = "1"},
    {CLICK, .id = "g"},
    {MISS, .id = "i/shown"},
    {WALK_END, .id = NULL},
};

static const char secrets[] = "{'id':'p','type':'textbox','name':'p','password':true},"
                              "{'id':'t','type':'text','y':60,'text':'{= p} {= length(p)} {= if(p "
                              "== \\'hunter2\\', \\'right\\', \\'wrong\\')}'}";

static const Move secrets_walk[] = {
    {CLICK, .id = "p"},
    {TYPE_IN, .text = "hunter"},
    {SEE, .id = "t", .text = "•••••• 6 wrong"},
    {TYPE_IN, .text = "2"},
    {SEE, .id = "t", .text = "••••••• 7 right"},
    {WALK_END, .id = NULL},
};

const Walk logic_walks[WALK_COUNT] = {{counting, counting_walk},
                                      {form, form_walk},
                                      {dialogs, dialogs_walk},
                                      {instances, instances_walk},
                                      {secrets, secrets_walk}};
